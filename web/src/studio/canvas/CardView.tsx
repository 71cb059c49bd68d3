import { Handle, type NodeProps, Position, useViewportStore } from '@xyflow/react'
import { CircleAlert, TriangleAlert } from 'lucide-react'
import { memo } from 'react'
import { capitalized } from '../../ui/format'
import { CategoryGlyph } from '../CategoryGlyph'
import { useRefusals } from './connecting'
import type { CardNode } from './elements'

/** Below this zoom the small print cannot be read, and is not drawn. */
const detailZoom = 0.3

export const CardView = memo(function CardView({ data }: NodeProps<CardNode>) {
  const { name, type, category, badges, ports, errors, warnings } = data
  const refusal = useRefusals((state) => state.refusals?.get(name))
  const detailed = useViewportStore((state) => state.transform[2] >= detailZoom)
  const marks = [...errors, ...warnings]
  const Mark = errors.length > 0 ? CircleAlert : TriangleAlert
  const severity = errors.length > 0 ? 'error' : warnings.length > 0 ? 'warning' : undefined
  return (
    <div className="card" data-card={name} data-severity={severity} data-target={refusal === undefined ? undefined : refusal ? 'refused' : 'legal'}>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <div className="card-head">
        <CategoryGlyph category={category} />
        <div className="spacer">
          <strong className="truncated">{name}</strong>
          {detailed && <span className="truncated faint">{type}</span>}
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
              {detailed && <span className="truncated">{port.name}</span>}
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
