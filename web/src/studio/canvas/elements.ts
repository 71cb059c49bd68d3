import { type Edge, MarkerType, type Node, type NodeHandle, Position } from '@xyflow/react'
import type { Card, Link, Problem } from '../../generated/core'
import { samePoint } from '../state/layout'
import type { State } from '../state/Session'
import { cardHeight, cardWidth, headHeight, portHeight, portPadding } from './geometry'

export type CardData = Omit<Card, 'range'> & { errors: string[]; warnings: string[] }
export type CardNode = Node<CardData, 'card'>
export type LinkEdge = Edge<{ link: Link }, 'link'>

/** Indexes earlier elements, so that the unchanged ones can be reused and React Flow need not redraw them. */
const byId = <T extends { id: string }>(elements: T[]) => new Map(elements.map((element) => [element.id, element]))

const sameData = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b)

export function toNodes({ canvas, problems, positions, selection }: State, earlier: CardNode[]): CardNode[] {
  const before = byId(earlier)
  const selected = new Set(selection.nodes)
  const problemsOf = Map.groupBy(problems, ({ node }) => node)
  return (canvas?.cards ?? []).flatMap(({ range: _, ...card }) => {
    const old = before.get(card.name)
    const position = old?.dragging ? old.position : positions.get(card.name)
    if (!position) return []
    const own = problemsOf.get(card.name) ?? []
    const data = { ...card, errors: messages(own, true), warnings: messages(own, false) }
    const state = { position, selected: selected.has(card.name) }
    if (!old || !sameData(old.data, data)) return { ...toNode(data), ...state }
    return samePoint(position, old.position) && old.selected === state.selected ? old : { ...old, ...state }
  })
}

function messages(problems: Problem[], errors: boolean): string[] {
  return problems.filter(({ report }) => (report.severity === 'error') === errors).map(({ report }) => report.message)
}

function toNode(data: CardData): Omit<CardNode, 'position'> {
  const size = { width: cardWidth, height: cardHeight(data) }
  const handles: NodeHandle[] = [
    { type: 'target', position: Position.Left, x: 0, y: headHeight / 2 },
    ...data.ports.map(({ name }, row): NodeHandle => {
      return { id: name, type: 'source', position: Position.Right, x: cardWidth, y: headHeight + portPadding + (row + 0.5) * portHeight }
    }),
  ]
  return { id: data.name, type: 'card', data, ...size, measured: size, handles, ariaLabel: `${data.name}, ${data.type}` }
}

export function toEdges({ canvas, selection }: State, earlier: LinkEdge[]): LinkEdge[] {
  const before = byId(earlier)
  const selected = new Set(selection.links)
  const selectedNodes = new Set(selection.nodes)
  return (canvas?.links ?? []).map((link) => {
    const old = before.get(link.id)
    const className = `${link.matched ? 'matched' : 'written'} ${selectedNodes.has(link.source) || selectedNodes.has(link.target) ? 'lit' : ''}`
    if (old && old.selected === selected.has(link.id) && old.className === className && sameData(old.data?.link, link)) return old
    return {
      id: link.id,
      type: 'link',
      source: link.source,
      sourceHandle: link.requirement,
      target: link.target,
      data: { link },
      selected: selected.has(link.id),
      className,
      markerEnd: { type: MarkerType.Arrow, color: 'context-stroke', strokeWidth: 1.6, width: 14, height: 14 },
      ariaLabel: `${link.requirement} of ${link.source} is ${link.target}`,
    }
  })
}
