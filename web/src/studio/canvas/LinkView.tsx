import { BaseEdge, EdgeLabelRenderer, type EdgeProps, getBezierPath } from '@xyflow/react'
import { Unlink } from 'lucide-react'
import { memo } from 'react'
import { IconButton } from '../../ui/IconButton'
import { useSession } from '../state/context'
import { perform } from '../state/edits'
import type { LinkEdge } from './elements'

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
