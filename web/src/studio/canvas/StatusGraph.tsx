import { ReactFlowProvider } from '@xyflow/react'
import { useMemo, useState } from 'react'
import type { Canvas, Card, Port } from '../../generated/core'
import type { Selection } from '../state/Session'
import { Diagram } from './Diagram'
import type { Status } from './elements'

export type GraphNode = { id: string; type: string; tone?: Status['tone']; note?: string }

/** A line. It starts at a row of its source that shows the label. Lines of one type, or else one label, look alike. */
type GraphEdge = { source: string; target: string; label: string; type?: string }

type Props = { title: string; nodes: GraphNode[]; edges: GraphEdge[]; onSelect?(id: string | undefined): void }

/** A graph to look at, with a status for each node. It needs no project and no checker, and fills a flex column. */
export default function StatusGraph({ title, nodes, edges, onSelect }: Props) {
  const [selection, setSelection] = useState<Selection>({ nodes: [], links: [] })
  // A change of status must not lay the graph out again.
  const shape = JSON.stringify([nodes.map(({ id, type }) => ({ id, type })), edges])
  const canvas = useMemo(() => canvasOf(JSON.parse(shape)), [shape])
  const statuses = useMemo(() => new Map(nodes.flatMap(({ id, tone = 'neutral', note }) => (note ? [[id, { label: note, tone }]] : []))), [nodes])
  const select = (picked: Selection) => {
    setSelection(picked)
    onSelect?.(picked.nodes.length === 1 ? picked.nodes[0] : undefined)
  }
  return (
    <ReactFlowProvider>
      <Diagram title={title} canvas={canvas} statuses={statuses} selection={selection} onSelect={select} />
    </ReactFlowProvider>
  )
}

function canvasOf([nodes, edges]: [GraphNode[], GraphEdge[]]): Canvas {
  const ids = new Set(nodes.map(({ id }) => id))
  const drawn = edges.filter(({ source, target }) => ids.has(source) && ids.has(target))
  const leaving = Map.groupBy(drawn, ({ source }) => source)
  const portsOf = (id: string) => [...new Set(leaving.get(id)?.map(({ label }) => label))].map((name): Port => ({ name, state: 'met', wants: '' }))
  return {
    version: '',
    cards: nodes.map(({ id, type }): Card => ({ name: id, type, category: 'other', ports: portsOf(id) })),
    links: drawn.map(({ source, target, label, type = label }, index) => ({ id: String(index), source, target, requirement: label, type, matched: false })),
    collections: [],
  }
}
