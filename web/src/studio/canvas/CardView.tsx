import { Handle, type NodeProps, Position } from '@xyflow/react'
import { CircleAlert, TriangleAlert } from 'lucide-react'
import { memo } from 'react'
import { capitalized } from '../../ui/format'
import { CategoryGlyph, categoryHue } from '../CategoryGlyph'
import { useRefusals } from './connecting'
import type { CardNode } from './elements'
import './card.css'

export const CardView = memo(function CardView({ data }: NodeProps<CardNode>) {
  const { name, type, category, badges, ports, errors, warnings } = data
  const refusal = useRefusals((state) => state.refusals?.get(name))
  const marks = [...errors, ...warnings]
  const Mark = errors.length > 0 ? CircleAlert : TriangleAlert
  const severity = errors.length > 0 ? 'error' : warnings.length > 0 ? 'warning' : undefined
  const target = refusal === undefined ? undefined : refusal ? 'refused' : 'legal'
  return (
    <div className="card category" style={categoryHue(category)} data-card={name} data-severity={severity} data-target={target}>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <div className="card-head">
        <CategoryGlyph category={category} />
        <div className="spacer">
          <strong className="truncated">{name}</strong>
          <span className="truncated faint">{type}</span>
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
            <Handle key={port.name} id={port.name} type="source" position={Position.Right} data-state={port.state} title={`Drag to a node that offers ${port.wants}`}>
              <span className="truncated">{port.name}</span>
            </Handle>
          ))}
        </div>
      )}
      {badges.length > 0 && (
        <div className="card-badges">
          {badges.map((badge) => (
            <span key={badge}>{badge}</span>
          ))}
        </div>
      )}
      {refusal && <p className="card-refusal">{capitalized(refusal)}</p>}
    </div>
  )
})
