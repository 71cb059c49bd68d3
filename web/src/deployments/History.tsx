import { useState } from 'react'
import { getRun, listRuns } from '../api/deployments'
import type { DeploymentRun, RunList, RunStatus } from '../generated/wire'
import { Dialog } from '../ui/Dialog'
import { ago, capitalized } from '../ui/format'
import { Notice } from '../ui/Notice'
import { PagedList } from '../ui/PagedList'
import { report } from '../ui/Toasts'
import { Steps } from './Steps'
import { useRun } from './useRun'
import { runTitle } from './words'

const tones: Record<RunStatus, string> = { running: 'accent', succeeded: 'success', failed: 'error', cancelled: 'neutral' }

type Props = { id: string; first: RunList; onRevert?(run: number): void }

export function History({ id, first, onRevert }: Props) {
  const [opened, setOpened] = useState<DeploymentRun>()
  return (
    <section>
      <h2>History</h2>
      <PagedList label="History" first={first} fetchPage={(after) => listRuns(id, after)}>
        {(run) => (
          <>
            <span className="faint">{run.number}</span>
            <button className="row-link" onClick={() => getRun(id, run.number).then(setOpened, report)}>
              {runTitle(run)}
            </button>
            <span className="muted wide-only">
              {run.author ?? 'A policy'}, {ago(run.startedAt)}
            </span>
            <span className={`pill tone-${tones[run.status]}`}>{capitalized(run.status)}</span>
          </>
        )}
      </PagedList>
      {opened && <PastRun id={id} run={opened} onRevert={onRevert} onClose={() => setOpened(undefined)} />}
    </section>
  )
}

function PastRun({ id, run, onRevert, onClose }: Omit<Props, 'first'> & { run: DeploymentRun; onClose(): void }) {
  const progress = useRun(id, run)
  return (
    <Dialog title={runTitle(run)} onClose={onClose}>
      <div className="stack">
        {run.error && <Notice tone="error">{run.error}</Notice>}
        {run.steps.length === 0 ? <p className="muted">It had no steps to run.</p> : <Steps title="Steps" progress={progress} />}
        <div className="actions">
          {onRevert && run.kind === 'apply' && (
            <button
              className="button"
              onClick={() => {
                onClose()
                onRevert(run.number)
              }}
            >
              Go back to this…
            </button>
          )}
          <button className="button" onClick={onClose}>
            Close
          </button>
        </div>
      </div>
    </Dialog>
  )
}
