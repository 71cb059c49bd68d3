import type { OnEdgesChange, OnNodesChange } from '@xyflow/react'
import { useEffect, useMemo, useState } from 'react'
import { useSession } from '../state/context'
import { move, select } from '../state/edits'
import { type CardNode, type LinkEdge, toEdges, toNodes } from './elements'

function reselected(ids: string[], changes: { id: string; selected: boolean }[]): string[] {
  const result = new Set(ids)
  for (const { id, selected } of changes) {
    if (selected) result.add(id)
    else result.delete(id)
  }
  return [...result]
}

/** Derives React Flow's nodes and edges from the session, and passes selections and finished moves back to it. */
export function useElements() {
  const session = useSession()
  const [nodes, setNodes] = useState(() => toNodes(session.state, []))
  const [edges, setEdges] = useState(() => toEdges(session.state, []))

  useEffect(() => {
    const derive = () => {
      setNodes((earlier) => toNodes(session.state, earlier))
      setEdges((earlier) => toEdges(session.state, earlier))
    }
    derive()
    const inputs = ['canvas', 'problems', 'positions', 'selection'] as const
    return session.store.subscribe((now, before) => inputs.some((input) => now[input] !== before[input]) && derive())
  }, [session])

  const handlers = useMemo(() => {
    const onNodesChange: OnNodesChange<CardNode> = (changes) => {
      setNodes((earlier) => changes.applyTo(earlier))
      const { selection } = session.state
      const picks = changes.getByType('select')
      if (picks.length > 0) select(session, { ...selection, nodes: reselected(selection.nodes, picks) })
      const dropped = changes.getByType('position').flatMap(({ id, position, dragging }) => (position && !dragging ? [[id, position] as const] : []))
      if (dropped.length > 0) move(session, new Map(dropped))
    }
    const onEdgesChange: OnEdgesChange<LinkEdge> = (changes) => {
      const { selection } = session.state
      const picks = changes.getByType('select')
      if (picks.length > 0) select(session, { ...selection, links: reselected(selection.links, picks) })
    }
    return { onNodesChange, onEdgesChange }
  }, [session])

  return { nodes, edges, ...handlers }
}
