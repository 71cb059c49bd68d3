import type { Canvas, Link } from '../../generated/core'
import { cardHeight } from '../canvas/geometry'
import type { Point, Positions } from './layout'

/** All that an arrangement depends on. Cards are known by their index, and the links of each are listed from the top down. */
export type Shape = { heights: number[]; links: [number, number][] }

export function shapeOf({ cards, links }: Canvas): Shape {
  const index = new Map(cards.map(({ name }, i) => [name, i]))
  const row = ({ source, requirement }: Link) => cards[index.get(source)!]!.ports.findIndex(({ name }) => name === requirement)
  const ordered = links.toSorted((a, b) => index.get(a.source)! - index.get(b.source)! || row(a) - row(b))
  return { heights: cards.map(cardHeight), links: ordered.map(({ source, target }) => [index.get(source)!, index.get(target)!]) }
}

/** Lays a canvas out in a worker, since a large one takes seconds. */
export class Arranger {
  private worker = start()
  private abandon?: () => void

  /** Gives undefined if a later call overtakes this one. */
  arrange(canvas: Canvas): Promise<Positions | undefined> {
    if (this.abandon) {
      this.close()
      this.worker = start()
    }
    return new Promise<Positions | undefined>((resolve, reject) => {
      this.abandon = () => resolve(undefined)
      this.worker.onerror = () => reject(new Error('The nodes could not be arranged.'))
      this.worker.onmessage = ({ data }: MessageEvent<Point[]>) => {
        this.abandon = undefined
        resolve(new Map(canvas.cards.map(({ name }, index) => [name, data[index]!])))
      }
      this.worker.postMessage(shapeOf(canvas))
    })
  }

  close() {
    this.worker.terminate()
    this.abandon?.()
  }
}

const start = () => new Worker(new URL('./arrange.worker.ts', import.meta.url), { type: 'module' })
