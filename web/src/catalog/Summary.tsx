import { ArrowRight, ShieldCheck } from 'lucide-react'
import { useState } from 'react'
import { applyPlan } from '../api/deployments'
import type { ChangeAction, Deployment, DeploymentPlan } from '../generated/wire'
import { PlainRefusal } from '../order/PlainRefusal'
import type { Line } from '../order/useAnswers'
import { plural, someOf } from '../ui/format'
import { Notice } from '../ui/Notice'
import { useAction } from '../ui/useAction'
import '../order/order.css'
import './catalog.css'

type Props = { plan: DeploymentPlan; headline: string; lines?: Line[]; action: string; back: string; onBack(): void; onStarted(deployment: Deployment): void }

const participles: Record<ChangeAction, string> = { create: 'added', modify: 'changed', rename: 'renamed', replace: 'replaced', delete: 'deleted' }

/** Says what a plan means to someone who has not seen the design, and starts it if they agree. */
export function Summary({ plan, headline, lines = [], action, back, onBack, onStarted }: Props) {
  const [confirm, setConfirm] = useState<string[]>([])
  const { run, busy, error } = useAction()
  const loses = plan.destroy || plan.changes.some((change) => change.action === 'replace' || change.action === 'delete')
  return (
    <div className="stack summary">
      <p className="headline">{headline}</p>
      {lines.length > 0 && <Lines lines={lines} />}
      {loses ? <Losses plan={plan} /> : plan.deployment && <Harmless plan={plan} />}
      {plan.borrows.length > 0 && <p className="muted">It uses {plural(plan.borrows.length, 'shared resource')}, which it will not change.</p>}
      {plan.confirm.map((node) => (
        <label key={node} className="check">
          <input type="checkbox" onChange={({ target }) => setConfirm(target.checked ? [...confirm, node] : confirm.filter((other) => other !== node))} />
          <span>
            I accept that all the data in <strong>{plan.changes.find((change) => change.node === node)?.label}</strong> will be lost.
          </span>
        </label>
      ))}
      <Particulars plan={plan} />
      <PlainRefusal error={error} />
      <div className="actions">
        <button className="button" onClick={onBack}>
          {back}
        </button>
        <button className={loses ? 'button danger' : 'button primary'} disabled={busy || confirm.length < plan.confirm.length} onClick={() => run(() => applyPlan(plan.id, { confirm }).then(onStarted))}>
          {action}
        </button>
      </div>
    </div>
  )
}

/** Settings with their values, or with how they change. */
function Lines({ lines }: { lines: Line[] }) {
  return (
    <dl className="lines">
      {lines.map(({ name, label, from, to }) => (
        <div key={name} data-line={name}>
          <dt>{label}</dt>
          <dd>
            <Shift from={from} to={to} />
          </dd>
        </div>
      ))}
    </dl>
  )
}

export function Shift({ from, to }: Pick<Line, 'from' | 'to'>) {
  const now = to || <span className="faint">Not set</span>
  if (!from) return now
  if (from === to) return <>A new value</>
  return (
    <>
      <del>{from}</del> <ArrowRight className="faint" role="img" aria-hidden={false} aria-label="becomes" /> {now}
    </>
  )
}

function Losses({ plan }: { plan: DeploymentPlan }) {
  const parts = (action: ChangeAction) => plan.changes.filter((change) => change.action === action).map(({ label }) => label)
  const [replaced, deleted] = [parts('replace'), parts('delete')]
  if (plan.destroy) return <Notice tone="error">Everything that belongs to it is deleted, with all its files and data. This cannot be undone.</Notice>
  return (
    <Notice tone="warning">
      <div className="losses">
        {replaced.length > 0 && (
          <p>
            <strong>Replaced: {someOf(replaced)}.</strong> What is replaced is deleted and made anew, and is not available meanwhile.
          </p>
        )}
        {deleted.length > 0 && <strong>Deleted: {someOf(deleted)}.</strong>}
        <p>Any files and data in there are lost. This cannot be undone.</p>
      </div>
    </Notice>
  )
}

function Harmless({ plan }: { plan: DeploymentPlan }) {
  return (
    <p className="harmless">
      <ShieldCheck className="tone-success" />
      {plan.changes.length + plan.steps.length === 0 ? 'Nothing that runs needs to be touched.' : 'Nothing is replaced or deleted.'}
    </p>
  )
}

function Particulars({ plan: { changes, steps, grants } }: { plan: DeploymentPlan }) {
  if (changes.length === 0) return null
  const counts = [...Map.groupBy(changes, ({ action }) => action)].map(([action, all]) => `${plural(all.length, 'part')} ${participles[action]}`)
  return (
    <details className="particulars">
      <summary>
        Details: {counts.join(', ')}
        {steps.length > 0 && `, in ${plural(steps.length, 'step')}`}
      </summary>
      <ul>
        {changes.map(({ action, node, label, reason }) => (
          <li key={`${action} ${node}`}>
            {label} (<code>{node}</code>) is {participles[action]}
            {reason && `: ${reason}`}
          </li>
        ))}
        {grants.length > 0 && <li>It needs these permissions on the server: {grants.join(', ')}</li>}
      </ul>
    </details>
  )
}
