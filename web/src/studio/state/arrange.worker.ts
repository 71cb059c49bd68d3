import { Graph, layout } from '@dagrejs/dagre'
import { cardWidth } from '../canvas/geometry'
import type { Shape } from './Arranger'
import type { Point } from './layout'

addEventListener('message', ({ data: { heights, links } }: MessageEvent<Shape>) => {
  // A large design has tall columns, and the lines between them need more room to be told apart.
  const ranksep = Math.min(Math.max(72, 4 * heights.length), 2000)
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 36, edgesep: 8, ranksep })
  heights.forEach((height, index) => graph.setNode(String(index), { width: cardWidth, height }))
  for (const [source, target] of links) graph.setEdge(String(source), String(target), {})
  layout(graph)

  // dagre knows nothing of the order of a card's requirements. Flip the picture if that uncrosses more of their lines.
  const middle = (index: number) => graph.node(String(index)).y
  const descents = links.reduce((sum, [source, target], i) => {
    const next = links[i + 1]
    return next?.[0] === source ? sum + Math.sign(middle(next[1]) - middle(target)) : sum
  }, 0)
  const direction = descents < 0 ? -1 : 1

  const corners = heights.map((height, index): Point => {
    const { x, y } = graph.node(String(index))
    return { x: Math.round(x - cardWidth / 2), y: Math.round(direction * y - height / 2) }
  })
  postMessage(corners)
})
