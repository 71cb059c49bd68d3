import type { ReactFlowInstance } from '@xyflow/react'
import type { Point } from '../state/layout'
import { cardWidth, headHeight } from './geometry'

/** The format under which a drag from the palette carries the name of a node type. */
export const dragFormat = 'application/x-libretto-node-type'

export const canvasId = 'canvas'

/** The position of a card whose head is centred on a point of the screen. */
export function pointUnder(flow: ReactFlowInstance, screen: Point): Point {
  const { x, y } = flow.screenToFlowPosition(screen)
  return { x: x - cardWidth / 2, y: y - headHeight / 2 }
}

/** A position at or below the middle of the view, where a new card covers no other. */
export function freePointInView(flow: ReactFlowInstance): Point {
  const { left, top, width, height } = document.getElementById(canvasId)!.getBoundingClientRect()
  const at = pointUnder(flow, { x: left + width / 2, y: top + height / 2 })
  const margin = 24
  const room = { x: at.x - margin, width: cardWidth + 2 * margin, height: 3 * headHeight }
  while (flow.getIntersectingNodes({ ...room, y: at.y - margin }).length > 0) at.y += margin
  return at
}
