import type { Card } from '../../generated/core'
import { cardHeight, cardWidth } from '../canvas/geometry'
import type { Point, Positions } from './layout'

const gap = 40

/**
 * Gives every card a position: the preferred one, else the one that it has now, else a free one below the others.
 * A card whose name is being retyped keeps its place.
 */
export function place(cards: Card[], preferred: Positions, current: Positions): Positions {
  const names = new Set(cards.map(({ name }) => name))
  const vacated = [...current].flatMap(([name, at]) => (names.has(name) ? [] : [at]))
  const known = cards.map(({ name }) => preferred.get(name) ?? current.get(name) ?? vacated.shift())
  const free = freePlaces(cards, known)
  return new Map(cards.map(({ name }, index) => [name, known[index] ?? free.next().value]))
}

function* freePlaces(cards: Card[], taken: (Point | undefined)[]): Generator<Point, never> {
  let left = Infinity
  let top = -Infinity
  let rowHeight = 0
  cards.forEach((card, index) => {
    const at = taken[index]
    rowHeight = Math.max(rowHeight, cardHeight(card) + gap)
    if (at) [left, top] = [Math.min(left, at.x), Math.max(top, at.y + cardHeight(card) + gap)]
  })
  if (left === Infinity) [left, top] = [0, 0]
  const columns = Math.ceil(Math.sqrt(cards.length))
  for (let n = 0; ; n++) yield { x: left + (n % columns) * (cardWidth + 2 * gap), y: top + Math.floor(n / columns) * rowHeight }
}
