import type { Point } from '../state/layout'
import { boundsOf, type Box, type Size } from './geometry'

/** A line between two boxes, by their indexes, and how far below their tops it leaves and arrives. */
export type Tie = [from: number, to: number, fromY?: number, toY?: number]

type Item = Point & Size & { column: number; ahead: Pull[]; behind: Pull[] }

/** The line to another item is level if this one lies so far below it. */
type Pull = { other: Item; below: number }

/** The room between boxes, and how much wider than high the picture should be. */
export type Spacing = { gap: number; aspect: number }

const sweeps = 4

/**
 * Lays boxes out so that lines run from left to right, and gives their top left corners. Each connected part is
 * arranged in columns, and the parts are packed in rows. It takes O(n log n) time, and so needs no worker.
 */
export function layered(sizes: Size[], ties: Tie[], { gap, aspect }: Spacing = { gap: 28, aspect: 1.2 }): Point[] {
  const items = sizes.map(({ width, height }): Item => ({ x: 0, y: 0, width, height, column: 0, ahead: [], behind: [] }))
  for (const [from, to, fromY = sizes[from]!.height / 2, toY = sizes[to]!.height / 2] of ties) {
    if (from !== to) tie(items[from]!, items[to]!, toY - fromY)
  }
  const parts = connectedParts(items)
  for (const part of parts) arrange(part, gap)
  // Large parts need more room between them, to be seen as parts.
  pack(parts, gap * Math.min(Math.sqrt(items.length / Math.max(parts.length, 1)), 6), aspect)
  return items.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }))
}

function tie(from: Item, to: Item, below: number) {
  from.ahead.push({ other: to, below })
  to.behind.push({ other: from, below: -below })
}

function connectedParts(items: Item[]): Item[][] {
  const order = new Map(items.map((item, index) => [item, index]))
  const left = new Set(items)
  const parts: Item[][] = []
  for (const first of left) {
    const part = new Set([first])
    for (const item of part) {
      left.delete(item)
      for (const { other } of [...item.ahead, ...item.behind]) part.add(other)
    }
    parts.push([...part].sort((a, b) => order.get(a)! - order.get(b)!))
  }
  return parts
}

/** Gives each item a column to the left of its targets. A circle is cut at the first of its items. */
function assignColumns(part: Item[]) {
  const waiting = new Map(part.map((item) => [item, item.behind.length]))
  const sorted = new Set(part.filter((item) => item.behind.length === 0))
  const queue = [...sorted]
  let spare = 0
  for (let next = 0; next < part.length; next++) {
    while (next === queue.length) if (!sorted.has(part[spare++]!)) admit(part[spare - 1]!)
    const item = queue[next]!
    for (const { other } of item.ahead) {
      if (sorted.has(other)) continue
      other.column = Math.max(other.column, item.column + 1)
      if (waiting.set(other, waiting.get(other)! - 1).get(other) === 0) admit(other)
    }
  }
  // Lines get shorter if what has more targets than sources moves up to them.
  for (const item of queue.reverse()) {
    const nearest = item.ahead.reduce((least, { other }) => Math.min(least, other.column), Infinity)
    if (item.ahead.length > item.behind.length) item.column = Math.max(item.column, nearest - 1)
  }

  function admit(item: Item) {
    sorted.add(item)
    queue.push(item)
  }
}

/** Empty items that keep the way free for lines that pass a column or two. */
function spacers(part: Item[]): Item[] {
  const added: Item[] = []
  for (const item of part) {
    for (const { other, below } of item.ahead.filter((pull) => pull.other.column - item.column <= 3)) {
      for (let column = item.column + 1; column < other.column && added.length < part.length; column++) {
        const spacer: Item = { x: 0, y: 0, width: 0, height: 0, column, ahead: [], behind: [] }
        spacer.behind.push({ other: item, below: item.height / 2 })
        spacer.ahead.push({ other, below: item.height / 2 + below })
        added.push(spacer)
      }
    }
  }
  return added
}

const areaOf = (boxes: Size[], gap: number) => boxes.reduce((sum, { width, height }) => sum + (width + gap) * (height + gap), 0)

function arrange(part: Item[], gap: number) {
  if (part.length === 1) return
  assignColumns(part)
  const columns = [...Map.groupBy([...part, ...spacers(part)], ({ column }) => column)].sort(([a], [b]) => a - b).map(([, items]) => items)
  const side = Math.sqrt(areaOf(part, 2 * gap))
  const tallest = Math.max(2200, 1.1 * side)
  for (const column of columns) settle(column, () => [], tallest, gap)
  let lanes: Item[][][] = []
  for (let sweep = 0; sweep < sweeps; sweep++) {
    for (const column of columns.toReversed()) settle(column, (item) => (sweep > 0 ? [...item.ahead, ...item.behind] : item.ahead), tallest, gap)
    lanes = columns.map((column) => settle(column, (item) => (item.behind.length > 0 ? item.behind : item.ahead), tallest, gap))
  }
  // Level lines make each column lie a little lower than the last, which adds up in a long chain.
  if (columns.length > 6) for (const column of columns) moveTo(column, 0, -boundsOf(column).height / 2)
  // Lines between tall columns need more room to be told apart. A long chain goes on below, like a line of text.
  const room = Math.min(Math.max(48, boundsOf(part).height / 10), 480)
  // Lines run back through the whole picture from each row to the next, so there is none for a mere remainder.
  const length = lanes.reduce((sum, column) => sum + room - gap + column.reduce((wide, lane) => wide + boundsOf(lane).width + gap, 0), 0)
  const rowLength = length / Math.max(1, Math.floor(length / Math.max(2400, 2 * side)))
  const rows: Item[][] = [[]]
  let x = 0
  for (const column of lanes) {
    if (x >= rowLength) {
      rows.push([])
      x = 0
    }
    for (const lane of column) {
      for (const item of lane) rows.at(-1)!.push(Object.assign(item, { x }))
      x += boundsOf(lane).width + gap
    }
    x += room - gap
  }
  let y = 0
  for (const row of rows) y += moveTo(row, 0, y).height + 2 * gap
}

/** Moves a column's items as near to their neighbours as they fit. A column that is too tall becomes several lanes. */
function settle(column: Item[], pulls: (item: Item) => Pull[], tallest: number, gap: number): Item[][] {
  for (const item of column) {
    const own = pulls(item)
    if (own.length > 0) item.y = own.reduce((sum, { other, below }) => sum + other.y + below, 0) / own.length
  }
  column.sort((a, b) => a.y - b.y)
  const count = Math.min(column.length, Math.ceil(column.reduce((sum, { height }) => sum + height + gap, 0) / tallest))
  const lanes = [...Map.groupBy(column, (_, index) => index % count).values()]
  for (const lane of lanes) spread(lane, gap)
  return lanes
}

/** Parts items that overlap, keeping their order and moving them least: runs that touch share their mean wish. */
function spread(lane: Item[], gap: number) {
  const runs: { sum: number; count: number }[] = []
  let offset = 0
  const offsets = lane.map((item) => {
    const run = { sum: item.y - offset, count: 1 }
    for (let last = runs.at(-1); last && last.sum / last.count > run.sum / run.count; last = runs.at(-1)) {
      run.sum += last.sum
      run.count += runs.pop()!.count
    }
    runs.push(run)
    offset += item.height + gap
    return offset - item.height - gap
  })
  runs.flatMap(({ sum, count }) => Array<number>(count).fill(sum / count)).forEach((top, index) => (lane[index]!.y = top + offsets[index]!))
}

function moveTo(items: Item[], x: number, y: number): Size {
  const bounds = boundsOf(items)
  for (const item of items) Object.assign(item, { x: item.x + x - bounds.x, y: item.y + y - bounds.y })
  return bounds
}

/** Packs parts, the tallest first, in rows of the length that gives the picture the best shape. */
function pack(parts: Item[][], gap: number, aspect: number) {
  const sized = parts.map((part) => ({ part, ...boundsOf(part) })).sort((a, b) => b.height - a.height)
  const side = Math.sqrt(aspect * areaOf(sized, gap))
  const extent = (boxes: Box[]) => Math.max(boundsOf(boxes).width / aspect, boundsOf(boxes).height)
  const best = [0.8, 1, 1.15, 1.3, 1.6].map((factor) => inRows(sized, factor * side, gap)).reduce((a, b) => (extent(b) < extent(a) ? b : a))
  sized.forEach(({ part }, index) => moveTo(part, best[index]!.x, best[index]!.y))
}

/** Fills rows from the left. Low boxes are stacked where a row has the height for it. */
function inRows(sizes: Size[], length: number, gap: number): Box[] {
  const limit = sizes.reduce((most, { width }) => Math.max(most, width), length)
  let row = { top: 0, bottom: sizes[0]?.height ?? 0 }
  let stack = { left: 0, right: 0, bottom: 0 }
  return sizes.map(({ width, height }) => {
    if (stack.bottom + height > row.bottom || stack.left + width > limit) stack = { left: stack.right + gap, right: 0, bottom: row.top }
    if (stack.left + width > limit) {
      row = { top: row.bottom + gap, bottom: row.bottom + gap + height }
      stack = { left: 0, right: 0, bottom: row.top }
    }
    const box = { x: stack.left, y: stack.bottom, width, height }
    stack = { left: stack.left, right: Math.max(stack.right, stack.left + width), bottom: stack.bottom + height + gap }
    return box
  })
}
