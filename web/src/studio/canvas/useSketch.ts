import { useReactFlow, useReactFlowStoreApi } from '@xyflow/react'
import { type MouseEvent, useEffect, useEffectEvent, useMemo, useState } from 'react'
import type { Positions } from '../state/layout'
import type { Selection } from '../state/Session'
import { type Box, contains } from './geometry'
import { boxOf, type Scene } from './scene'

/** A distant picture has at most this many cards as elements. With more, it is a sketch. */
const mostElements = 200

/**
 * Lets the cards of a sketch be used like any others: the selected ones and that under the pointer are `solid`,
 * which is to be elements too. While the picture is no sketch, all are, and `solid` is undefined.
 */
export function useSketch(distant: boolean, scene: Scene, positions: Positions, selection: Selection, onSelect: (selection: Selection) => void) {
  const flow = useReactFlow()
  const { selectionStore, viewportStore } = useReactFlowStoreApi()
  const sketched = distant && scene.tiles.size > mostElements
  const [pointed, setPointed] = useState<string[]>([])
  const solid = useMemo(() => (sketched ? new Set([...pointed, ...selection.nodes.slice(0, mostElements)]) : undefined), [sketched, pointed, selection])
  const cardsWhere = (holds: (box: Box) => boolean) => [...scene.tiles.values()].filter((tile) => holds(boxOf(tile, positions))).map(({ card }) => card.name)

  const point = ({ clientX: x, clientY: y }: MouseEvent) => {
    if (!sketched) return
    const at = { ...flow.screenToFlowPosition({ x, y }), width: 0, height: 0 }
    const under = cardsWhere((box) => contains(box, at))
    if (under.at(-1) !== pointed.at(-1)) setPointed(under)
  }

  // React Flow's own rubber band takes in only the solid cards.
  const enclose = useEffectEvent(({ x, y, width, height }: Box) => {
    const [left, top, zoom] = viewportStore.getState().transform
    const band = { x: (x - left) / zoom, y: (y - top) / zoom, width: width / zoom, height: height / zoom }
    onSelect({ nodes: cardsWhere((box) => contains(band, box)), links: [] })
  })
  useEffect(() => (sketched ? selectionStore.subscribe(({ userSelectionRect: band }) => band?.width && enclose(band)) : undefined), [sketched, selectionStore])

  return { solid, point }
}
