import { ChevronRight } from 'lucide-react'
import type { Row } from '../../generated/core'
import { useSession } from '../state/context'
import { openSheet } from './place'
import { RemarkView } from './RemarkView'
import { Raiser, Remover } from './rowButtons'
import { SettingRow } from './SettingRow'

export function RowView({ row }: { row: Row }) {
  return row.setting ? <SettingRow row={row} setting={row.setting} /> : <LinkRow row={row} />
}

function LinkRow({ row }: { row: Row }) {
  const session = useSession()
  return (
    <div className="setting" data-property={row.name}>
      <button className="row-opener" data-opener title={row.description} onClick={() => openSheet(session, row.address)}>
        <span className={row.written ? 'truncated assigned' : 'truncated'}>{row.name}</span>
        <span className="faint truncated spacer">{[row.summary, row.origin && `from ${row.origin}`].filter(Boolean).join(' · ')}</span>
        <ChevronRight />
      </button>
      <div className="row-actions">
        <Raiser row={row} />
        <Remover row={row} />
      </div>
      <RemarkView remark={row.problem} />
    </div>
  )
}
