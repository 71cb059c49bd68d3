import { CircleAlert, Workflow } from 'lucide-react'
import { useId } from 'react'
import type { Flowchart, FlowStep } from '../../generated/core'
import { Empty } from '../../ui/Empty'
import { layered } from '../canvas/layered'
import { useSession } from '../state/context'
import { useAnswer } from '../state/useAnswer'
import { Adders } from './Adders'
import { keyOf, openApart, usePlace } from './place'
import './workflows.css'

/** Draws each workflow of the service. A step opens in the inspector. */
export function Workflows() {
  const answer = useAnswer('Flowcharts', {})
  if (!answer) return <div className="workflows" />
  return (
    <div className="workflows">
      <Adders adders={answer.adder ? [answer.adder] : []}>
        <span className="spacer" />
      </Adders>
      {answer.charts.length === 0 && (
        <Empty icon={Workflow} title="No workflows">
          Deploying needs none. Add one for a job such as a backup or a restart, whose steps call the operations of nodes.
        </Empty>
      )}
      {answer.charts.map((chart) => (
        <Chart key={chart.name} chart={chart} />
      ))}
    </div>
  )
}

const width = 184
const margin = 24
const heightOf = (step: FlowStep) => 54 + 18 * step.activities.length

function Chart({ chart }: { chart: Flowchart }) {
  const arrowhead = useId()
  const session = useSession()
  const opened = usePlace(({ address }) => address && keyOf(address))
  const sizes = chart.steps.map((step) => ({ width, height: heightOf(step) }))
  const points = layered(sizes, chart.arrows.map(({ from, to }) => [from, to]))
  const left = Math.min(...points.map(({ x }) => x)) - margin
  const top = Math.min(...points.map(({ y }) => y)) - margin
  const boxes = points.map(({ x, y }, index) => ({ left: x - left, top: y - top, ...sizes[index]! }))
  const extent = { width: Math.max(0, ...boxes.map((box) => box.left + width + margin)), height: Math.max(0, ...boxes.map((box) => box.top + box.height + margin)) }
  const curve = (from: number, to: number) => {
    const [a, b] = [boxes[from]!, boxes[to]!]
    const [x1, y1, x2, y2] = [a.left + width, a.top + a.height / 2, b.left - 2, b.top + b.height / 2]
    const bend = (x: number, y: number, toX: number, toY: number, reach = Math.max(margin, (toX - x) / 2)) => `C${x + reach} ${y} ${toX - reach} ${toY} ${toX} ${toY}`
    // An arrow that skips a column goes below the steps in its way, as one behind them would seem to end there.
    const inWay = boxes.filter((box) => box.left > x1 && box.left + width < x2 && box.top - 8 < Math.max(y1, y2) && box.top + box.height + 8 > Math.min(y1, y2))
    if (inWay.length === 0) return `M${x1} ${y1}${bend(x1, y1, x2, y2)}`
    const y = Math.max(...inWay.map((box) => box.top + box.height)) + margin / 2
    const [start, end] = [Math.min(...inWay.map((box) => box.left)), Math.max(...inWay.map((box) => box.left + width))]
    return `M${x1} ${y1}${bend(x1, y1, start, y)}H${end}${bend(end, y, x2, y2)}`
  }
  return (
    <section className="flowchart" data-workflow={chart.name}>
      <h2>
        <button onClick={() => openApart(session, chart.address)}>{chart.name}</button> <span className="faint">{chart.description}</span>
      </h2>
      {chart.steps.length === 0 && <p className="faint">It has no steps. Open it to add the first.</p>}
      <div className="flow-scroller">
        <div className="flow" style={extent}>
          <svg {...extent}>
            <marker id={arrowhead} viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
              <path d="M0 0 8 4 0 8z" fill="context-stroke" />
            </marker>
            {chart.arrows.map(({ from, to, onFailure }, index) => (
              <path key={index} className="flow-arrow" data-failure={!!onFailure} d={curve(from, to)} markerEnd={`url(#${arrowhead})`}>
                <title>{`${chart.steps[to]!.name} follows if ${chart.steps[from]!.name} ${onFailure ? 'fails' : 'succeeds'}`}</title>
              </path>
            ))}
          </svg>
          {chart.steps.map((step, index) => (
            <button
              key={step.name}
              className="flow-step"
              style={boxes[index]}
              title={step.problem?.message}
              aria-current={opened === keyOf(step.address)}
              onClick={() => openApart(session, step.address)}
            >
              <strong className="truncated">
                {step.problem && <CircleAlert className={step.problem.warning ? 'tone-warning' : 'tone-error'} aria-label="Has a problem" />}
                {step.name}
              </strong>
              <span className="faint truncated">on {step.target}</span>
              {step.activities.map((activity, position) => (
                <code key={position} className="truncated">
                  {activity}
                </code>
              ))}
            </button>
          ))}
        </div>
      </div>
      {chart.arrows.some((arrow) => arrow.onFailure) && <p className="faint">A dashed arrow is followed if its step fails.</p>}
    </section>
  )
}
