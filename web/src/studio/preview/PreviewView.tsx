import { ReactFlowProvider } from '@xyflow/react'
import { CircleAlert, Waypoints } from 'lucide-react'
import { useEffect, useState } from 'react'
import type { Canvas, Draft, Resolution } from '../../generated/core'
import { Empty } from '../../ui/Empty'
import { capitalized, messageOf, plural } from '../../ui/format'
import { Loading } from '../../ui/Loaded'
import { Diagram } from '../canvas/Diagram'
import type { Status } from '../canvas/elements'
import { useSession, useStudio } from '../state/context'
import { reveal } from '../state/edits'
import type { Selection, Session } from '../state/Session'
import { NodeDetails, Values } from './NodeDetails'
import { TrialForm } from './TrialForm'
import { usePreview } from './usePreview'
import { Variants } from './Variants'
import './preview.css'

const errorsShown = 5
const nothing: Selection = { nodes: [], links: [] }

/** The inputs last tried, which outlast a visit to the design. They may be secret, so they are never stored. */
const tried = new WeakMap<Session, { drawn: string; values: Draft[] }>()

/** The user's form beside the graph that its answers give. */
export function PreviewView() {
  const session = useSession()
  const name = useStudio((state) => state.project.name)
  const drawn = useStudio((state) => state.drawn)
  const [values, setValues] = useState(() => (tried.get(session)?.drawn === drawn ? tried.get(session)!.values : []))
  useEffect(() => void tried.set(session, { drawn, values }), [session, drawn, values])
  const [selection, setSelection] = useState(nothing)
  const { reply, error, busy } = usePreview('Preview', { values })
  const { canvas, statuses } = useLastGraph(reply)
  const problems = useStudio((state) => state.problems)
  // The list of problems below has the design's own.
  const errors = reply?.errors.filter(({ report }) => !problems.some((known) => known.report.message === report.message))
  const card = canvas?.cards.find((shown) => selection.nodes.length === 1 && shown.name === selection.nodes[0])
  return (
    <div className="preview" aria-busy={busy}>
      <div className="preview-column">
        <section className="preview-side" aria-label="Inputs to try">
          <TrialForm values={values} onChange={setValues} resolution={reply} />
          <Variants values={values} onTry={setValues} />
          {reply && reply.outputs.length > 0 && <Values title="Outputs" values={reply.outputs} />}
        </section>
        {card && <NodeDetails card={card} values={values} onClose={() => setSelection(nothing)} />}
      </div>
      <div className="preview-graph">
        {canvas ? (
          <ReactFlowProvider>
            <Diagram title={`${name} resolved`} canvas={canvas} problems={reply?.errors} statuses={statuses} selection={selection} onSelect={setSelection} stale={Boolean(error) || !reply?.canvas}>
              {canvas.cards.length === 0 && <Empty icon={Waypoints} title="These inputs make no node" />}
            </Diagram>
          </ReactFlowProvider>
        ) : reply || error ? (
          <Empty icon={Waypoints} title="There is no graph yet">
            It appears once the design and the inputs have no errors.
          </Empty>
        ) : (
          <Loading />
        )}
        <div className="preview-result" role="status">
          {error ? <p className="tone-error">{capitalized(messageOf(error))}</p> : reply && <Summary resolution={reply} />}
          {errors?.slice(0, errorsShown).map(({ report, range }, index) => (
            <button key={index} className="problem" onClick={() => reveal(session, report.file, range, true)}>
              <CircleAlert className="tone-error" /> {report.message}
            </button>
          ))}
        </div>
      </div>
    </div>
  )
}

function Summary({ resolution: { canvas, omitted, errors, objections } }: { resolution: Resolution }) {
  const parts = [
    canvas && plural(canvas.cards.length + omitted, 'node'),
    canvas && (omitted > 0 ? `the first ${canvas.cards.length} are drawn` : plural(canvas.links.length, 'relationship')),
    errors.length > 0 && plural(errors.length, 'error'),
    objections.length > 0 && 'An input is refused',
  ]
  return <p className="muted">{parts.filter(Boolean).join(' · ')}</p>
}

/** Keeps the last graph while the inputs give none, and marks the nodes that the one before it lacked. */
function useLastGraph(resolution: Resolution | undefined) {
  const [last, setLast] = useState<{ canvas?: Canvas; statuses?: Map<string, Status> }>({})
  const canvas = resolution?.canvas
  if (canvas && canvas !== last.canvas) {
    const before = new Set((last.canvas ?? canvas).cards.map(({ name }) => name))
    const added = canvas.cards.filter(({ name }) => !before.has(name))
    setLast({ canvas, statuses: new Map(added.map(({ name }) => [name, { label: 'new', tone: 'success' }])) })
  }
  return last
}
