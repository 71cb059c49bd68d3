import { Graph, layout } from '@dagrejs/dagre'
import { cardWidth } from '../canvas/geometry'
import type { Shape } from './Arranger'
import type { Point } from './layout'

addEventListener('message', ({ data: { heights, links } }: MessageEvent<Shape>) => {
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 36, ranksep: 72 })
  heights.forEach((height, index) => graph.setNode(String(index), { width: cardWidth, height }))
  for (const [source, target] of links) graph.setEdge(String(source), String(target), {})
  layout(graph)
  const corners = heights.map((height, index): Point => {
    const { x, y } = graph.node(String(index))
    return { x: Math.round(x - cardWidth / 2), y: Math.round(y - height / 2) }
  })
  postMessage(corners)
})
