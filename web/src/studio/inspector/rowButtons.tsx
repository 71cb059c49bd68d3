import { ArrowUp, RotateCcw, Trash2 } from 'lucide-react'
import type { Row } from '../../generated/core'
import { IconButton } from '../../ui/IconButton'
import { report } from '../../ui/Toasts'
import { useSession } from '../state/context'
import { revise } from './place'

export function Remover({ row, onRemove }: { row: Row; onRemove?(): void }) {
  const session = useSession()
  const remove = () => {
    onRemove?.()
    revise(session, { address: row.address }).catch(report)
  }
  return row.written && <IconButton icon={row.declared ? Trash2 : RotateCcw} label={`${row.declared ? 'Delete' : 'Reset'} ${row.name}`} onClick={remove} />
}

export function Raiser({ row }: { row: Row }) {
  const session = useSession()
  return row.raisable && <IconButton icon={ArrowUp} label={`Move ${row.name} up`} onClick={() => revise(session, { address: row.address, raise: true }).catch(report)} />
}
