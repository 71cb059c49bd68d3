import { Minus, PenLine, Plus, RefreshCw, TextCursorInput } from 'lucide-react'
import { useState } from 'react'
import { applyPlan } from '../api/deployments'
import type { ChangeAction, Deployment, DeploymentPlan, NodeChange, RelationshipChange, ValueChange } from '../generated/wire'
import { capitalized, plural, valueText } from '../ui/format'
import { Notice } from '../ui/Notice'
import { Refusal } from '../ui/Refusal'
import { useAction } from '../ui/useAction'
import { Disclosure, Picture } from './Picture'
import { partName } from './words'
import './deployments.css'

const actions = {
  create: { verb: 'create', icon: Plus, tone: 'success' },
  modify: { verb: 'change', icon: PenLine, tone: 'accent' },
  rename: { verb: 'rename', icon: TextCursorInput, tone: 'accent' },
  replace: { verb: 'replace', icon: RefreshCw, tone: 'warning' },
  delete: { verb: 'delete', icon: Minus, tone: 'error' },
} as const satisfies Record<ChangeAction, unknown>

function summary({ changes, relationships, steps }: DeploymentPlan): string {
  const clauses = [...Map.groupBy(changes, (change) => change.action)].map(([action, all]) => `${actions[action].verb} ${plural(all.length, 'part')}`)
  if (clauses.length === 0 && relationships.length > 0) clauses.push(`change ${plural(relationships.length, 'link')}`)
  if (clauses.length === 0) return steps.length > 0 ? `This will run ${plural(steps.length, 'step')}.` : 'There is nothing to run.'
  return `This will ${new Intl.ListFormat('en').format(clauses)}${steps.length > 0 ? `, in ${plural(steps.length, 'step')}` : ''}.`
}

/** Draws the design with what is to be deleted, and marks each change. */
function Difference({ plan: { graph, changes, relationships } }: { plan: DeploymentPlan }) {
  const nodes = new Map([...changes.map(({ node, type }) => ({ id: node, type })), ...graph].map(({ id, type }) => [id, type]))
  const marks = new Map(changes.toReversed().map(({ node, action }) => [node, { note: capitalized(actions[action].verb), tone: actions[action].tone }]))
  const edges = [
    ...graph.flatMap(({ id, relationships: own }) => own.map(({ requirement, target }) => ({ source: id, target, label: requirement }))),
    ...relationships.filter(({ action }) => action === 'delete').map(({ node, requirement, target }) => ({ source: node, target, label: `${requirement} (removed)` })),
  ]
  return <Picture title="The plan" nodes={[...nodes].map(([id, type]) => ({ id, type, ...marks.get(id) }))} edges={edges} />
}

type Props = { plan: DeploymentPlan; back: string; onBack(): void; onStarted(deployment: Deployment): void }

/** Says in plain words what a plan will do, and starts it if the user agrees. */
export function PlanReview({ plan, back, onBack, onStarted }: Props) {
  const [confirm, setConfirm] = useState<string[]>([])
  const { run, busy, error } = useAction()
  // What a relationship shares with its node goes without saying.
  const nodeActions = new Set(plan.changes.map(({ action, node }) => `${action} ${node}`))
  const links = plan.relationships.filter(({ action, node }) => !nodeActions.has(`${action} ${node}`))
  const touches = plan.changes.length + links.length > 0
  const loses = plan.changes.some(({ action }) => action === 'replace' || action === 'delete')
  return (
    <div className="stack">
      <p className="plan-summary">{summary(plan)}</p>
      {touches && (
        <Disclosure summary="Show as a diagram">
          <Difference plan={plan} />
        </Disclosure>
      )}
      {touches && (
        <ul className="changes" aria-label="Changes">
          {plan.changes.map((change) => (
            <Change key={`${change.action} ${change.node}`} change={change} />
          ))}
          {links.map((link, i) => (
            <LinkChange key={i} link={link} />
          ))}
        </ul>
      )}
      {plan.steps.length === 0 && plan.changes.some(({ action }) => action === 'create') && (
        <Notice tone="warning">Nothing will really be made: no new part has an operation that does the work, so they are only recorded.</Notice>
      )}
      {loses && <Notice tone="warning">What is replaced or deleted is lost, with its files and data. This cannot be undone.</Notice>}
      {plan.grants.length > 0 && <Notice tone="warning">It needs these permissions on the server: {plan.grants.join(', ')}.</Notice>}
      {plan.borrows.length > 0 && <p className="muted">It uses what others own, and leaves that as it is: {plan.borrows.join(', ')}.</p>}
      {plan.confirm.map((node) => (
        <label key={node} className="check">
          <input type="checkbox" onChange={({ target }) => setConfirm(target.checked ? [...confirm, node] : confirm.filter((other) => other !== node))} />
          “{node}” is protected. I accept that its data will be lost.
        </label>
      ))}
      <Refusal error={error} />
      <div className="actions">
        <button className="button" onClick={onBack}>
          {back}
        </button>
        <button
          className={plan.destroy ? 'button danger' : 'button primary'}
          disabled={busy || confirm.length < plan.confirm.length}
          onClick={() => run(() => applyPlan(plan.id, { confirm }).then(onStarted))}
        >
          {plan.destroy ? 'Delete' : 'Deploy'} {plan.name}
        </button>
      </div>
    </div>
  )
}

function Change({ change }: { change: NodeChange }) {
  const { verb, icon: Icon, tone } = actions[change.action]
  return (
    <li>
      <details>
        <summary>
          <span className={`glyph small tone-${tone}`}>
            <Icon />
          </span>
          <span className="spacer">
            {capitalized(verb)} <strong>{partName(change.node)}</strong> {change.reason && <span className="muted">{change.reason}</span>}
          </span>
          {change.idle && <span className="faint">Runs nothing</span>}
          <span className="faint">Details</span>
        </summary>
        <dl className="values">
          <dt>type</dt>
          <dd>{change.type}</dd>
          {change.from && <Value value={{ name: 'name', old: change.from, new: change.node }} />}
          {change.values.map((value) => (
            <Value key={value.name} value={value} />
          ))}
        </dl>
      </details>
    </li>
  )
}

function LinkChange({ link: { action, node, requirement, target } }: { link: RelationshipChange }) {
  const { verb, icon: Icon, tone } = actions[action]
  return (
    <li className="link-change">
      <span className={`glyph small tone-${tone}`}>
        <Icon />
      </span>
      <span>
        {capitalized(verb)} the link from <strong>{partName(node)}</strong> to <strong>{partName(target)}</strong> <span className="muted">{requirement}</span>
      </span>
    </li>
  )
}

function Value({ value }: { value: ValueChange }) {
  return (
    <>
      <dt>{value.name}</dt>
      <dd>
        {value.old !== undefined && <del>{valueText(value.old)}</del>} {value.unknown ? <em>known once deployed</em> : valueText(value.new)}
      </dd>
    </>
  )
}
