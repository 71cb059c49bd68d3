import { type Edge, type Node, type NodeHandle, Position } from '@xyflow/react'
import type { Card, Link, Problem } from '../../generated/core'
import type { Positions } from '../state/layout'
import { headHeight, portY } from './geometry'
import type { Look } from './looks'
import { printOf, type Recycler } from './recycler'
import type { Ends } from './route'
import { endsOf, type Scene, type Tile } from './scene'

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
export type LinkEdge = Edge<{ link: Link; look: Look; ends: Ends }, 'link'>

// Hosts lie lowest, each above its own host. Lines pass over them, and under the other cards.
const lineLevel = 20
const cardLevel = 30

export function toNodes(recycle: Recycler<CardNode>, { tiles }: Scene, positions: Positions, problems: Problem[], statuses?: ReadonlyMap<string, Status>): CardNode[] {
  const problemsOf = Map.groupBy(problems, ({ node }) => node)
  return recycle(tiles.values(), (tile) => {
    const { card, width, height, depth } = tile
    const own = problemsOf.get(card.template ?? card.name) ?? []
    const frame = tile.guests.length > 0
    const { x, y } = (!tile.host && positions.get(card.name)) || tile
    const status = statuses?.get(card.name)
    const marks = { chips: chipsOf(tile), errors: messages(own, true), warnings: messages(own, false), status }
    const marked = tile.collections.length + own.length > 0 || status
    return {
      id: card.name,
      inputs: [printOf(card), x, y, width, height, depth, frame, marked && JSON.stringify(marks)],
      make: () => ({
        id: card.name,
        type: 'card',
        data: { ...card, ...marks, frame },
        position: { x, y },
        parentId: tile.host?.card.name,
        zIndex: frame ? depth : cardLevel,
        width,
        height,
        measured: { width, height },
        handles: handlesOf(tile),
        ariaLabel: `${card.name}, ${card.type}${card.host ? `, in ${card.host}` : ''}`,
      }),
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

export function toEdges(recycle: Recycler<LinkEdge>, scene: Scene, looks: Map<string, Look>): LinkEdge[] {
  return recycle(scene.lines, (link) => {
    const [look, ends] = [looks.get(link.type)!, endsOf(scene, link)]
    return {
      id: link.id,
      inputs: [printOf(link), printOf(look), ends.above, ends.below, ends.sourceWidth, ends.targetWidth],
      make: () => ({
        id: link.id,
        type: 'link',
        source: link.source,
        sourceHandle: link.requirement,
        target: link.target,
        zIndex: lineLevel,
        data: { link, look, ends },
        ariaLabel: `${link.requirement} of ${link.source} is ${link.target}`,
      }),
    }
  })
}
