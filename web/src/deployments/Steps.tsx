import { Ban, Circle, CircleCheck, CircleMinus, CircleX, LoaderCircle } from 'lucide-react'
import type { RunStep, StepStatus } from '../generated/wire'
import { duration, plural } from '../ui/format'
import { Notice } from '../ui/Notice'
import type { Progress } from './useRun'
import { stepTitle } from './words'

const looks = {
  pending: { icon: Circle, className: 'faint', word: 'Waiting' },
  running: { icon: LoaderCircle, className: 'tone-accent spin', word: 'Running' },
  done: { icon: CircleCheck, className: 'tone-success', word: 'Done' },
  failed: { icon: CircleX, className: 'tone-error', word: 'Failed' },
  blocked: { icon: Ban, className: 'faint', word: 'Not run' },
  skipped: { icon: CircleMinus, className: 'faint', word: 'Not needed' },
} satisfies Record<StepStatus, unknown>

/** Gives where a step lies between the first start and the last news, in percent. One that runs reaches the end. */
function timeline(steps: RunStep[]) {
  const times = steps.flatMap(({ startedAt, finishedAt }) => [startedAt, finishedAt].flatMap((time) => (time ? [Date.parse(time)] : [])))
  const first = times.reduce((a, b) => Math.min(a, b), Infinity)
  const last = times.reduce((a, b) => Math.max(a, b), first + 1)
  const place = (time: string) => (100 * (Date.parse(time) - first)) / (last - first)
  return ({ startedAt, finishedAt }: RunStep) =>
    startedAt ? { left: `${Math.min(place(startedAt), 98)}%`, right: `${finishedAt ? 100 - place(finishedAt) : 0}%` } : undefined
}

export function Steps({ title = 'Progress', progress: { steps, logs, interrupted } }: { title?: string; progress: Progress }) {
  if (steps.length === 0) return null
  const finished = steps.filter(({ status }) => status === 'done' || status === 'skipped').length
  const spanOf = timeline(steps)
  return (
    <section>
      <div className="section-head">
        <h2>{title}</h2>
        <span className="muted">
          {finished} of {plural(steps.length, 'step')}
        </span>
        <progress aria-label="Steps finished" value={finished} max={steps.length} />
      </div>
      {interrupted && <Notice tone="warning">The connection to the server is lost. This page catches up when it is back.</Notice>}
      <ol className="panel steps" aria-label="Steps">
        {steps.map((step) => {
          const { icon: Icon, className, word } = looks[step.status]
          return (
            <li key={step.id} data-step={step.status}>
              <Icon className={className} role="img" aria-hidden={false} aria-label={word} />
              <span>
                {stepTitle(step)} <span className="faint">{step.activity}</span>
              </span>
              <span className="timeline" aria-hidden>
                {step.startedAt && <span className={step.status === 'failed' ? 'tone-error' : 'tone-accent'} style={spanOf(step)} />}
              </span>
              <span className="faint">{step.startedAt && step.finishedAt ? duration(step.startedAt, step.finishedAt) : word}</span>
              {logs.has(step.id) && <pre className="log">{logs.get(step.id)}</pre>}
              {step.error && <pre className="log tone-error">{step.error}</pre>}
            </li>
          )
        })}
      </ol>
    </section>
  )
}
