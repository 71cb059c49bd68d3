import { create } from 'zustand'
import type { Point } from '../state/layout'

type Targets = {
  drag?: symbol
  /** Why each other node cannot be the target: an empty string if it can. */
  refusals?: ReadonlyMap<string, string>
  /** Set while a card is merely moved, when the nodes that cannot host it are of no interest. */
  quiet?: boolean
  /** The card under the pointer, and where that is on the screen. */
  over?: string
  at?: Point
}

/** What is known while a requirement, or a card that may get a host, is dragged. */
export const useTargets = create<Targets>(() => ({}))
