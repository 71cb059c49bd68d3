import { Handle, type NodeProps, Position } from '@xyflow/react'
import { CircleAlert, Group, Maximize2, ScrollText, TriangleAlert } from 'lucide-react'
import { memo, useContext } from 'react'
import { CategoryGlyph, categoryHue } from '../CategoryGlyph'
import { CardActions } from './actions'
import type { CardData, CardNode } from './elements'
import { portWords } from './looks'
import { isPiled } from './scene'
import { useTargets } from './targets'
import './card.css'

/** Its position is not among what it draws, so a card that is dragged is not redrawn. */
export const CardView = ({ data }: NodeProps<CardNode>) => <Face data={data} />

const Face = memo(function Face({ data }: { data: CardData }) {
  const { name, category, frame, errors, warnings, status } = data
  const target = useTargets(({ refusals, quiet }) => {
    const refusal = refusals?.get(name)
    return refusal === '' ? 'legal' : refusal && !quiet ? 'refused' : undefined
  })
  const severity = errors.length > 0 ? 'error' : warnings.length > 0 ? 'warning' : undefined
  return (
    <div
      className={frame ? 'card frame category' : 'card category'}
      style={categoryHue(category)}
      data-card={name}
      data-host={data.host}
      data-many={isPiled(data) ? '' : undefined}
      data-directive={data.directives?.[0]}
      data-severity={severity}
      data-status={status?.tone}
      data-target={target}
    >
      <Print data={data} severity={severity} />
    </div>
  )
})

function Print({ data, severity }: { data: CardData; severity?: string }) {
  const { name, type, category, ports, chips, errors, warnings, status } = data
  const marks = [...errors, ...warnings]
  const Mark = errors.length > 0 ? CircleAlert : TriangleAlert
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <div className="card-head">
        <CategoryGlyph category={category} icon={data.icon} />
        <div className="spacer">
          <strong className="truncated" title={name}>
            {data.label ?? name}
          </strong>
          <span className="truncated card-type">{type}</span>
        </div>
        {severity && (
          <span className={`card-mark tone-${severity}`} title={marks.join('\n')} role="img" aria-label={marks.join('. ')}>
            <Mark />
          </span>
        )}
      </div>
      {ports.length > 0 && (
        <div className="card-ports">
          {ports.map((port) => (
            <Handle key={port.name} id={port.name} type="source" position={Position.Right} data-state={port.state} title={`${port.name} ${portWords[port.state]}.${port.wants && ` It wants ${port.wants}.`}`}>
              <span className="truncated">{port.name}</span>
            </Handle>
          ))}
        </div>
      )}
      {chips.length > 0 && (
        <div className="card-chips">
          {chips.map(({ label, names, policy }) => (
            <span key={String(policy)} className="chip" title={`${policy ? 'Policies' : 'Groups'}: ${names}`}>
              {policy ? <ScrollText /> : <Group />}
              <span className="truncated">{label}</span>
            </span>
          ))}
        </div>
      )}
      {(data.count || data.directives || status) && <Badges data={data} />}
    </>
  )
}

function Badges({ data: { name, count, directives, opens, status } }: { data: CardData }) {
  const { open } = useContext(CardActions)
  return (
    <div className="card-badges">
      {status && <span className={`tone-${status.tone}`}>{status.label}</span>}
      {count && <span className="tone-accent">× {count}</span>}
      {directives?.map((directive) =>
        directive === 'substitute' && opens && open ? (
          <button key={directive} className="tone-accent nodrag" aria-label={`Open the substitute of ${name}`} onClick={() => open(name)}>
            {directive} <Maximize2 />
          </button>
        ) : (
          <span key={directive} className="tone-neutral">
            {directive}
          </span>
        ),
      )}
    </div>
  )
}
