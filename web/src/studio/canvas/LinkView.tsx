import { BaseEdge, type ConnectionLineComponentProps, EdgeLabelRenderer, type EdgeProps, getBezierPath, Position } from '@xyflow/react'
import { Unlink } from 'lucide-react'
import { memo } from 'react'
import { IconButton } from '../../ui/IconButton'
import { useSession } from '../state/context'
import { perform } from '../state/edits'
import type { LinkEdge } from './elements'

/** The line that follows the pointer. It starts at the requirement's dot, not in the middle of its row. */
export function DraggedLink({ fromX, fromY, fromHandle, toX, toY }: ConnectionLineComponentProps) {
  const source = { sourceX: fromX + fromHandle.width / 2, sourceY: fromY, sourcePosition: Position.Right }
  const [path] = getBezierPath({ ...source, targetX: toX, targetY: toY, targetPosition: Position.Left })
  return <path className="react-flow__connection-path" d={path} />
}

export const LinkView = memo(function LinkView(props: EdgeProps<LinkEdge>) {
  const session = useSession()
  const { link } = props.data!
  const [path, x, y] = getBezierPath(props)
  return (
    <>
      <BaseEdge path={path} markerEnd={props.markerEnd} />
      {props.selected && (
        <EdgeLabelRenderer>
          <div className="link-label nodrag nopan" style={{ transform: `translate(-50%, -50%) translate(${x}px, ${y}px)` }}>
            {link.type || link.requirement}
            {link.matched ? (
              <span className="tag">matched</span>
            ) : (
              <IconButton icon={Unlink} label="Disconnect" onClick={() => perform(session, { remove: { nodes: [], links: [link.id] } })} />
            )}
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  )
})
