import { RotateCcw } from 'lucide-react'
import { useCallback, useState } from 'react'
import { address, json } from '../../api/client'
import type { Revision, RevisionList } from '../../generated/wire'
import { loadSource, sameSource, type Source } from '../../project/files'
import { Dialog } from '../../ui/Dialog'
import { ago } from '../../ui/format'
import { Loaded } from '../../ui/Loaded'
import { report } from '../../ui/Toasts'
import { useLoad } from '../../ui/useLoad'
import { useSession, useStudio } from '../state/context'
import { Differences } from './Differences'

const listRevisions = (id: string, after?: string) => json<RevisionList>('GET', address(['projects', id, 'revisions'], { after }))

export function HistoryDialog({ onClose }: { onClose(): void }) {
  const session = useSession()
  const load = useLoad(useCallback(() => Promise.allSettled([session.flush()]).then(() => listRevisions(session.state.project.id)), [session]))
  return (
    <Dialog title="History" onClose={onClose}>
      <div className="wide">
        <Loaded load={load}>{(first) => <Browser first={first} onClose={onClose} />}</Loaded>
      </div>
    </Dialog>
  )
}

function Browser({ first, onClose }: { first: RevisionList; onClose(): void }) {
  const { id } = useSession().state.project
  const [{ items, next }, setList] = useState(first)
  const [chosen, setChosen] = useState(first.items[0]!.number)
  const older = () => listRevisions(id, next).then((page) => setList({ items: [...items, ...page.items], next: page.next }), report)
  return (
    <div className="revisions">
      <nav aria-label="Revisions">
        {items.map((revision) => (
          <Entry key={revision.number} revision={revision} chosen={revision.number === chosen} onChoose={() => setChosen(revision.number)} />
        ))}
        {next && (
          <button className="button" onClick={older}>
            Show older
          </button>
        )}
      </nav>
      <Details number={chosen} onClose={onClose} />
    </div>
  )
}

function Entry({ revision: { number, message, author, createdAt }, chosen, onChoose }: { revision: Revision; chosen: boolean; onChoose(): void }) {
  return (
    <button className="revision" data-revision={number} aria-current={chosen} onClick={onChoose}>
      <span className="truncated" title={message}>{message || (number === 1 ? 'Created' : 'Saved')}</span>
      <span className="muted truncated" title={new Date(createdAt).toLocaleString()}>
        {[`#${number}`, author, ago(createdAt)].filter(Boolean).join(' · ')}
      </span>
    </button>
  )
}

const nothing: Source = { entry: '', others: [], files: new Map() }

function Details({ number, onClose }: { number: number; onClose(): void }) {
  const session = useSession()
  const { id } = session.state.project
  const current = useStudio((state) => state.source)
  const [againstNow, setAgainstNow] = useState(false)
  const load = useLoad(useCallback(() => Promise.all([loadSource(id, number), number > 1 ? loadSource(id, number - 1) : nothing]), [id, number]))
  const shown = load.value?.[0]
  const restore = () => {
    const { entry, others, files } = shown!
    session.saver.nameNext(`Restored #${number}`)
    session.commit({ entry, others, files })
    onClose()
  }
  return (
    <section aria-label={`Revision ${number}`}>
      <div className="tabs">
        <button aria-pressed={!againstNow} onClick={() => setAgainstNow(false)}>
          What it changed
        </button>
        <button aria-pressed={againstNow} onClick={() => setAgainstNow(true)}>
          What restoring would change
        </button>
      </div>
      <Loaded load={load}>{([source, previous]) => <Differences before={againstNow ? current : previous} after={source} />}</Loaded>
      <div className="actions">
        <button className="button" onClick={onClose}>
          Close
        </button>
        <button className="button primary" disabled={shown?.revision !== number || sameSource(shown, current)} onClick={restore}>
          <RotateCcw /> Restore #{number}
        </button>
      </div>
    </section>
  )
}
