import type { Point } from '../state/layout'

/** What a line must know of its cards: how far the source reaches above and below the dot, and their widths. */
export type Ends = { above: number; below: number; sourceWidth: number; targetWidth: number }

/** Tip is the transform that puts an arrowhead at the end of the path. */
type Route = { path: string; middle: Point; tip: string }

const tipLength = 8
/** The room that a line leaves when it goes round a card. */
const clearance = 16

/** The line from a requirement's dot to the head of a card. It enters from the left if the card lies ahead, and otherwise from the right. */
export function route(from: Point, head: Point, ends: Ends): Route {
  const ahead = head.x > from.x
  const to = { x: ahead ? head.x : head.x + ends.targetWidth, y: head.y }
  const end = { x: ahead ? to.x - tipLength : to.x + tipLength, y: to.y }
  const tip = `translate(${to.x} ${to.y})${ahead ? '' : ' scale(-1 1)'}`
  if (!ahead && to.x < from.x - 2 * clearance) return { ...detour(from, end, ends), tip }
  const reach = ahead ? Math.max(32, (to.x - from.x) / 2) : Math.min(36 + Math.abs(to.y - from.y) / 8, 90)
  const [first, second] = ahead ? [from.x + reach, to.x - reach] : [Math.max(from.x, to.x) + reach, to.x + reach]
  return {
    path: `M${from.x} ${from.y}C${first} ${from.y} ${second} ${to.y} ${end.x} ${to.y}`,
    middle: { x: (from.x + 3 * first + 3 * second + end.x) / 8, y: (from.y + to.y) / 2 },
    tip,
  }
}

/** A curve to a card on the left would pass behind its own. This turns back above or below that. */
function detour(from: Point, end: Point, { above, below, sourceWidth }: Ends) {
  const [top, bottom] = [from.y - above - clearance, from.y + below + clearance]
  const level = top < end.y && end.y < bottom
  const lane = !level ? end.y : end.y - top + above < bottom - end.y + below ? top : bottom
  const out = from.x + clearance + above / 8 // lines from several dots of a card keep apart
  const back = (end.x + from.x - sourceWidth) / 2
  const corners = [{ x: out, y: from.y }, { x: out, y: lane }, ...(level ? [{ x: back, y: lane }, { x: back, y: end.y }] : [])]
  return { path: rounded([from, ...corners, end]), middle: { x: (out + back) / 2, y: lane } }
}

function rounded(points: Point[]): string {
  const towards = (corner: Point, other: Point) => {
    const [dx, dy] = [other.x - corner.x, other.y - corner.y]
    const part = Math.min(0.5, 12 / Math.hypot(dx, dy))
    return `${corner.x + dx * part} ${corner.y + dy * part}`
  }
  const step = (at: Point, i: number) => {
    const [before, after] = [points[i - 1], points[i + 1]]
    return before && after ? `L${towards(at, before)}Q${at.x} ${at.y} ${towards(at, after)}` : `${before ? 'L' : 'M'}${at.x} ${at.y}`
  }
  return points.map(step).join('')
}
