import { Fragment, useState } from 'react'
import { useAccount } from '../accounts/session'
import { forgetNode } from '../api/deployments'
import type { DeployedNode, Deployment, RunStep } from '../generated/wire'
import type { GraphNode } from '../studio/canvas/StatusGraph'
import { Confirm } from '../ui/Dialog'
import { capitalized, valueText } from '../ui/format'
import { Disclosure, Picture } from './Picture'
import { partName } from './words'

/** Says how a node stands: by its steps while a run has any that are not over, and otherwise by its record. */
function markOf(node: DeployedNode | undefined, steps: RunStep[] = []): Pick<GraphNode, 'note' | 'tone'> {
  const step = (status: RunStep['status']) => steps.find((other) => other.status === status)
  const running = step('running')
  if (running) return { note: capitalized(partName(running.operation)), tone: 'accent' }
  if (step('failed')) return { note: 'Failed', tone: 'error' }
  if (step('pending')) return { note: 'Waiting', tone: 'neutral' }
  if (node?.givesWayTo) return { note: 'Being replaced', tone: 'warning' }
  if (node?.drift) return { note: 'Drifted', tone: 'warning' }
  if (node?.borrowed) return { note: 'Borrowed', tone: 'neutral' }
  if (node?.state === 'started') return { note: 'Started', tone: 'success' }
  if (step('blocked')) return { note: 'Not run', tone: 'neutral' }
  return steps.length > 0 ? { note: 'Done', tone: 'success' } : { note: capitalized(node?.state ?? ''), tone: 'neutral' }
}

type Props = { deployment: Deployment; steps: RunStep[]; onReplace(node: string): void; onChanged(): void }

/** The deployment's nodes as a diagram that follows the run, and what is known of the one that is picked. */
export function Parts({ deployment, steps, ...actions }: Props) {
  const [picked, setPicked] = useState<string>()
  const deployed = new Map(deployment.nodes.map((node) => [node.id, node]))
  const stepsOf = Map.groupBy(steps, ({ node }) => node)
  const shape = new Map([...deployment.nodes, ...deployment.graph].map((node) => [node.id, node]))
  if (shape.size === 0) return null
  const nodes = [...shape.values()].map(({ id, type }) => ({ id, type, ...markOf(deployed.get(id), stepsOf.get(id)) }))
  const edges = [...shape.values()].flatMap(({ id, relationships }) => relationships.map(({ requirement, target }) => ({ source: id, target, label: requirement })))
  const node = picked === undefined ? undefined : deployed.get(picked)
  return (
    <section>
      <h2>Parts</h2>
      <Disclosure summary="Show the diagram">
        <Picture title={deployment.name} nodes={nodes} edges={edges} onSelect={setPicked} />
        {node ? <Part deployment={deployment} node={node} {...actions} /> : <p className="muted">Pick a part to see its values.</p>}
      </Disclosure>
    </section>
  )
}

function Part({ deployment, node, onReplace, onChanged }: Omit<Props, 'steps'> & { node: DeployedNode }) {
  const { is } = useAccount()
  const [forgetting, setForgetting] = useState(false)
  const { type, state, borrowed, drift, resources } = node
  const listed = (observed: boolean) => resources?.filter((resource) => Boolean(resource.observed) === observed).map(({ name, id }) => id ?? name).join('\n') || undefined
  const facts = { type, state, drift, owns: listed(false), observes: listed(true) }
  const values = [...Object.entries(facts), ...Object.entries({ ...node.properties, ...node.attributes })].filter(([, value]) => value !== undefined)
  return (
    <div className="panel padded stack part">
      <strong>{node.id}</strong>
      {node.givesWayTo && <p className="muted">It will be deleted once {node.givesWayTo}, which takes its place, is up.</p>}
      <dl className="values">
        {[...new Map(values)].map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{valueText(value)}</dd>
          </Fragment>
        ))}
      </dl>
      {deployment.run.status !== 'running' && !borrowed && (
        <div className="actions">
          {!deployment.run.destroy && !node.givesWayTo && (
            <button className="button" onClick={() => onReplace(node.id)}>
              Replace…
            </button>
          )}
          {deployment.status === 'failed' && is('administrator') && (
            <button className="button" onClick={() => setForgetting(true)}>
              Forget…
            </button>
          )}
        </div>
      )}
      {forgetting && (
        <Confirm title={`Forget “${node.id}”?`} action="Forget" danger onConfirm={() => forgetNode(deployment.id, node.id).then(onChanged)} onClose={() => setForgetting(false)}>
          <p>What it made stays where it is, and Libretto will no longer delete it. The history keeps its values.</p>
        </Confirm>
      )}
    </div>
  )
}
