import type { Point } from '../state/layout'

export type Size = { width: number; height: number }
export type Box = Point & Size

// Cards have known sizes, so that they can be laid out and culled without being rendered. card.css must agree.
export const cardWidth = 192
export const headHeight = 54
const portHeight = 22
const portPadding = 4
export const chipsHeight = 24
/** How far the pile under a card with a count shows on its right. */
export const pileWidth = 6
/** The room between a host's edge and the cards in it. */
export const inset = 12

/** How far below the top of a card the dot of a requirement is. */
export const portY = (row: number) => headHeight + portPadding + (row + 0.5) * portHeight

export const portsHeight = (count: number) => (count > 0 ? count * portHeight + 2 * portPadding : 0)

export function boundsOf(boxes: Iterable<Box>): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x)
    top = Math.min(top, y)
    right = Math.max(right, x + width)
    bottom = Math.max(bottom, y + height)
  }
  return left > right ? { x: 0, y: 0, width: 0, height: 0 } : { x: left, y: top, width: right - left, height: bottom - top }
}

export const overlap = (a: Box, b: Box) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

export const contains = (a: Box, b: Box) => a.x <= b.x && a.y <= b.y && b.x + b.width <= a.x + a.width && b.y + b.height <= a.y + a.height
