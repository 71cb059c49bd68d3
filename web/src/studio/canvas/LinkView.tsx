import { type ConnectionLineComponentProps, EdgeLabelRenderer, type EdgeProps, getBezierPath, Position } from '@xyflow/react'
import { Unlink } from 'lucide-react'
import { type CSSProperties, memo, useContext } from 'react'
import type { Link } from '../../generated/core'
import { IconButton } from '../../ui/IconButton'
import type { Point } from '../state/layout'
import { CardActions } from './actions'
import type { LinkEdge } from './elements'
import { type Look, typeLabel } from './looks'
import { route } from './route'

/** The line that follows the pointer. It starts at the requirement's dot, not in the middle of its row. */
export function DraggedLink({ fromX, fromY, fromHandle, toX, toY }: ConnectionLineComponentProps) {
  const source = { sourceX: fromX + fromHandle.width / 2, sourceY: fromY, sourcePosition: Position.Right }
  const [path] = getBezierPath({ ...source, targetX: toX, targetY: toY, targetPosition: Position.Left })
  return <path className="react-flow__connection-path" d={path} />
}

/** A line longer than this has longer dashes, not more. Each is painted by itself, even where it is out of sight. */
const longestDashed = 500

export function Line({ look, path, tip, matched, length = 0 }: { look: Look; path: string; tip: string; matched?: boolean; length?: number }) {
  return (
    <g className={matched ? 'line matched' : 'line'} style={{ '--hue': look.hue, '--stretch': Math.max(1, Math.round(length / longestDashed)) } as CSSProperties}>
      <path className="line-reach" d={path} />
      <path className="line-path" d={path} />
      <path className={look.hollow ? 'line-tip hollow' : 'line-tip'} d={look.tip} transform={tip} />
    </g>
  )
}

export const LinkView = memo(function LinkView({ data, selected, sourceX, sourceY, targetX, targetY }: EdgeProps<LinkEdge>) {
  const { link, look, ends } = data!
  const { path, middle, tip } = route({ x: sourceX, y: sourceY }, { x: targetX, y: targetY }, ends)
  return (
    <>
      <Line look={look} path={path} tip={tip} matched={link.matched} length={Math.hypot(targetX - sourceX, targetY - sourceY)} />
      {selected && <Label link={link} at={middle} />}
    </>
  )
})

function Label({ link, at }: { link: Link; at: Point }) {
  const { disconnect } = useContext(CardActions)
  return (
    <EdgeLabelRenderer>
      <div className="link-label nodrag nopan" style={{ transform: `translate(-50%, -50%) translate(${at.x}px, ${at.y}px)` }}>
        <span>{typeLabel(link.type)}</span>
        {link.matched ? <span className="tag">chosen by the resolver</span> : disconnect && <IconButton icon={Unlink} label="Disconnect" onClick={() => disconnect(link.id)} />}
      </div>
    </EdgeLabelRenderer>
  )
}
