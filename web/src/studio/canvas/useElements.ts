import type { OnEdgesChange, OnNodesChange } from '@xyflow/react'
import { useLayoutEffect, useMemo, useRef, useState } from 'react'
import type { Problem } from '../../generated/core'
import type { Positions } from '../state/layout'
import type { Selection } from '../state/Session'
import { type CardNode, type LinkEdge, type Status, toEdges, toNodes } from './elements'
import type { Look } from './looks'
import { recycler } from './recycler'
import type { Scene } from './scene'

type Inputs = {
  scene: Scene
  positions: Positions
  looks: Map<string, Look>
  problems: Problem[]
  statuses?: ReadonlyMap<string, Status>
  /** Set if only the lines at the selection are wanted as elements. */
  distant: boolean
  /** If given, the only cards that are wanted as elements. */
  solid?: ReadonlySet<string>
  selection: Selection
  onSelect(selection: Selection): void
  /** Told where cards were put, and whether by the pointer. For a card in a host, the position counts from the host's corner. */
  onMove?(moved: Positions, dragged: boolean): void
}

const nowhere: Positions = new Map()
const liftedLevel = 100

const hiddenNodes = new WeakMap<CardNode, CardNode>()

/** Gives the same object each time, which React Flow then need not take in again. */
function hidden(node: CardNode): CardNode {
  if (!hiddenNodes.has(node)) hiddenNodes.set(node, { ...node, hidden: true })
  return hiddenNodes.get(node)!
}

function reselected(ids: string[], changes: { id: string; selected: boolean }[]): string[] {
  const result = new Set(ids)
  for (const { id, selected } of changes) {
    if (selected) result.add(id)
    else result.delete(id)
  }
  return [...result]
}

/** Derives React Flow's nodes and edges from a scene, and reports selections and finished moves. */
export function useElements(inputs: Inputs) {
  const { scene, positions, looks, problems, statuses, distant, solid, selection } = inputs
  const [recycle] = useState(() => ({ nodes: recycler<CardNode>(), edges: recycler<LinkEdge>() }))
  const [held, setHeld] = useState(nowhere)

  const cards = useMemo(() => toNodes(recycle.nodes, scene, positions, problems, statuses), [recycle, scene, positions, problems, statuses])
  const marked = useMemo(() => {
    const selected = new Set(selection.nodes)
    return cards.map((node) => (selected.has(node.id) ? { ...node, selected: true } : node))
  }, [cards, selection])
  const shown = useMemo(() => (solid ? marked.map((node) => (solid.has(node.id) ? node : hidden(node))) : marked), [marked, solid])
  const nodes = useMemo(() => {
    if (held.size === 0) return shown
    const lifted = new Set(held.keys())
    return shown.map((node) => {
      if (lifted.has(node.parentId!)) lifted.add(node.id)
      return lifted.has(node.id) ? { ...node, position: held.get(node.id) ?? node.position, dragging: held.has(node.id), zIndex: node.zIndex! + liftedLevel } : node
    })
  }, [shown, held])

  const lines = useMemo(() => toEdges(recycle.edges, scene, looks), [recycle, scene, looks])
  const edges = useMemo(() => {
    const [links, ends] = [new Set(selection.links), new Set(selection.nodes.filter((name) => solid?.has(name) ?? true))]
    return lines.flatMap((edge) => {
      if (links.has(edge.id) || ends.has(edge.source) || ends.has(edge.target)) return { ...edge, selected: links.has(edge.id), className: 'lit' }
      return distant ? [] : edge
    })
  }, [lines, selection, distant, solid])

  // One click changes the nodes and then the edges, with no render between the two.
  const latest = useRef({ ...inputs, dragging: false })
  useLayoutEffect(() => void Object.assign(latest.current, inputs))
  const handlers = useMemo(() => {
    const pick = (kind: 'nodes' | 'links', picks: { id: string; selected: boolean }[]) => {
      const now = latest.current
      if (picks.length === 0) return
      now.selection = { ...now.selection, [kind]: reselected(now.selection[kind], picks) }
      now.onSelect(now.selection)
    }
    const onNodesChange: OnNodesChange<CardNode> = (changes) => {
      pick('nodes', changes.getByType('select'))
      const moves = changes.getByType('position')
      if (moves.length === 0) return
      const moved = new Map(moves.flatMap(({ id, position }) => (position ? [[id, { x: Math.round(position.x), y: Math.round(position.y) }] as const] : [])))
      const dragging = moves.some((move) => move.dragging)
      setHeld(dragging ? moved : nowhere)
      if (!dragging) latest.current.onMove?.(moved, latest.current.dragging)
      latest.current.dragging = dragging
    }
    const onEdgesChange: OnEdgesChange<LinkEdge> = (changes) => pick('links', changes.getByType('select'))
    return { onNodesChange, onEdgesChange }
  }, [])

  return { cards: marked, nodes, edges, ...handlers }
}
