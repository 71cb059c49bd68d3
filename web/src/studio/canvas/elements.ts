import { type Edge, type Node, type NodeHandle, Position } from '@xyflow/react'
import type { Card, Link, Problem } from '../../generated/core'
import type { Positions } from '../state/layout'
import { headHeight, portY } from './geometry'
import type { Look } from './looks'
import { fullWidth, type Scene, type Tile } from './scene'

/** A word on a card that says how its node stands, as in a preview, a plan or a run. */
export type Status = { label: string; tone: 'accent' | 'success' | 'warning' | 'error' | 'neutral' }

/** Stands for a group or a policy of a card or, if they are too many to name, for all of one kind. */
type Chip = { label: string; names: string; policy: boolean }

export type CardData = Card & {
  chips: Chip[]
  /** Set if other cards are drawn in it. */
  frame: boolean
  errors: string[]
  warnings: string[]
  status?: Status
}
export type CardNode = Node<CardData, 'card'>
export type LinkEdge = Edge<{ link: Link; look: Look; targetWidth: number }, 'link'>

// Hosts lie lowest, each above its own host. Lines pass over them, and under the other cards.
const lineLevel = 20
const cardLevel = 30

/** Makes a function that gives the earlier object for each element that has not changed, which is then not redrawn. */
export function recycler<T extends { id: string }>(): (elements: T[]) => T[] {
  let earlier = new Map<string, { element: T; print: string }>()
  return (elements) => {
    const before = earlier
    earlier = new Map()
    return elements.map((element) => {
      const print = JSON.stringify(element)
      const old = before.get(element.id)
      const kept = old?.print === print ? old : { element, print }
      earlier.set(element.id, kept)
      return kept.element
    })
  }
}

export function toNodes({ tiles }: Scene, positions: Positions, problems: Problem[], statuses?: ReadonlyMap<string, Status>): CardNode[] {
  const problemsOf = Map.groupBy(problems, ({ node }) => node)
  return [...tiles.values()].map((tile) => {
    const { card } = tile
    const own = problemsOf.get(card.template ?? card.name) ?? []
    const frame = tile.guests.length > 0
    const chips = chipsOf(tile)
    const size = { width: tile.width, height: tile.height }
    return {
      id: card.name,
      type: 'card',
      data: { ...card, chips, frame, errors: messages(own, true), warnings: messages(own, false), status: statuses?.get(card.name) },
      position: (!tile.host && positions.get(card.name)) || { x: tile.x, y: tile.y },
      parentId: tile.host?.card.name,
      zIndex: frame ? tile.depth : cardLevel,
      ...size,
      measured: size,
      handles: handlesOf(tile),
      ariaLabel: `${card.name}, ${card.type}${card.host ? `, in ${card.host}` : ''}`,
    }
  })
}

function chipsOf({ collections }: Tile): Chip[] {
  return [...Map.groupBy(collections, ({ policy }) => policy)].map(([policy, own]) => {
    const names = own.map(({ name }) => name).join(', ')
    return { policy, names, label: own.length === 1 ? names : `${own.length} ${policy ? 'policies' : 'groups'}` }
  })
}

function messages(problems: Problem[], errors: boolean): string[] {
  return problems.filter(({ report }) => (report.severity === 'error') === errors).map(({ report }) => report.message)
}

function handlesOf({ card, width }: Tile): NodeHandle[] {
  return [
    { type: 'target', position: Position.Left, x: 0, y: headHeight / 2 },
    ...card.ports.map(({ name }, row): NodeHandle => ({ id: name, type: 'source', position: Position.Right, x: width, y: portY(row) })),
  ]
}

export function toEdges({ tiles, lines }: Scene, looks: Map<string, Look>): LinkEdge[] {
  return lines.map((link) => ({
    id: link.id,
    type: 'link',
    source: link.source,
    sourceHandle: link.requirement,
    target: link.target,
    zIndex: lineLevel,
    data: { link, look: looks.get(link.type)!, targetWidth: fullWidth(tiles.get(link.target)!) },
    ariaLabel: `${link.requirement} of ${link.source} is ${link.target}`,
  }))
}
