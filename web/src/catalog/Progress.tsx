import { CircleAlert, CircleCheck, CircleStop, LoaderCircle, RotateCw } from 'lucide-react'
import { Steps } from '../deployments/Steps'
import { useRun } from '../deployments/useRun'
import type { Deployment, Happening, Overview } from '../generated/wire'
import { ago, plural } from '../ui/format'
import { actionLabel } from './words'

type Props = { deployment: Deployment; overview: Overview; latest?: Happening; onEnd(): void; onRetry(): void; onCancel(): void }

function applying(happening?: Happening): string {
  if (happening?.number === 1) return 'Setting up'
  if (happening?.version) return 'The upgrade'
  return happening?.again && happening.changes.length === 0 ? 'The new attempt' : 'The change'
}

function doing({ run }: Deployment, overview: Overview, latest?: Happening): string {
  if (run.kind === 'workflow') return `“${actionLabel(overview, run.title)}”`
  if (run.kind === 'apply') return applying(latest)
  return run.kind === 'destroy' ? 'Deleting' : 'Maintenance'
}

function wording(deployment: Deployment, overview: Overview, latest?: Happening) {
  const { run, status } = deployment
  const what = doing(deployment, overview, latest)
  const when = ago(run.finishedAt ?? run.startedAt)
  const remedy = 'Trying again carries on from where it stopped.'
  if (run.status === 'running') return { icon: LoaderCircle, tone: 'accent', title: `${what} is in progress`, text: 'It carries on if you leave this page.' }
  if (run.status === 'cancelled') return { icon: CircleStop, tone: 'warning', title: `${what} was cancelled ${when}`, text: status === 'failed' ? remedy : undefined }
  if (run.status === 'failed') return { icon: CircleAlert, tone: 'error', title: `${what} did not finish`, text: `${status === 'failed' ? remedy : ''} If it fails again, show the details to whoever looks after this service.` }
  if (status === 'failed') return { icon: CircleAlert, tone: 'error', title: 'An earlier change did not finish', text: remedy }
  if (status === 'deleted') return { icon: CircleCheck, tone: 'neutral', title: `Deleted ${when}`, text: 'Nothing of it is left.' }
  return { icon: CircleCheck, tone: 'success', title: `${what} finished ${when}` }
}

/** How the present or last run stands. Its steps and logs are there for those who ask. */
export function Progress({ deployment, overview, latest, onEnd, onRetry, onCancel }: Props) {
  const { id, run, status } = deployment
  const progress = useRun(id, run, onEnd)
  const { icon: Icon, tone, title, text } = wording(deployment, overview, latest)
  const running = run.status === 'running'
  const { length } = progress.steps
  const finished = progress.steps.filter((step) => step.status === 'done' || step.status === 'skipped').length
  return (
    <div className="panel progress" data-run={run.status}>
      <div className="progress-head">
        <Icon className={running ? `tone-${tone} spin` : `tone-${tone}`} />
        <div className="spacer prose" role="status">
          <strong>{title}</strong>
          <p className="field-help">{progress.interrupted ? 'The connection is lost. This page catches up when it is back.' : text}</p>
        </div>
        {running && (
          <button className="button" onClick={onCancel}>
            Cancel
          </button>
        )}
        {!running && (status === 'failed' || run.status === 'failed') && (
          <button className="button primary" onClick={onRetry}>
            <RotateCw /> Try again
          </button>
        )}
      </div>
      {running && <progress aria-label="Steps finished" value={finished} max={Math.max(length, 1)} />}
      {(length > 0 || run.error) && (
        <details className="particulars">
          <summary>Details{length > 0 && `: ${finished} of ${plural(length, 'step')} done`}</summary>
          {run.error && <pre className="log tone-error">{run.error}</pre>}
          <Steps title="Steps" progress={progress} />
        </details>
      )}
    </div>
  )
}
