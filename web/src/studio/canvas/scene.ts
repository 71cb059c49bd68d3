import type { Canvas, Card, Collection, Link } from '../../generated/core'
import type { Positions } from '../state/layout'
import { boundsOf, type Box, cardWidth, chipsHeight, headHeight, inset, pileWidth, portsHeight, portY } from './geometry'
import { layered, type Spacing, type Tie } from './layered'
import { type Ends, route } from './route'

/** All cards within their hosts, all side by side, or only those that one type of relationship joins. */
export type View = 'nested' | 'flat' | { only: string }

/** A card with its size. The position of one in a host counts from the host's corner. */
export type Tile = Box & { card: Card; collections: Collection[]; host?: Tile; guests: Tile[]; depth: number }

/** What a view shows of a canvas. Only the outermost tiles are left to be given positions. */
export type Scene = {
  /** By name, each host before its guests. */
  tiles: Map<string, Tile>
  outermost: Tile[]
  /** The links that are drawn as lines, and not by nesting. */
  lines: Link[]
}

/** Deeper than this, hosts are joined by lines, since frames within frames no longer help the eye. */
const deepest = 8

/** A few guests stand in one column, so that their lines do not pass behind each other. */
const stacked: Spacing = { gap: 20, aspect: 0.6 }

export function sceneOf({ cards, links, collections }: Canvas, view: View): Scene {
  const shown = typeof view === 'string' ? links : links.filter(({ type }) => type === view.only)
  const joined = new Set(shown.flatMap(({ source, target }) => [source, target]))
  const all = new Map<string, Tile>()
  for (const card of cards) {
    if (typeof view === 'string' || joined.has(card.name)) all.set(card.name, { card, collections: [], guests: [], depth: 0, x: 0, y: 0, width: cardWidth, height: 0 })
  }
  for (const collection of collections) for (const name of collection.cards) all.get(name)?.collections.push(collection)

  const guestsOf = Map.groupBy(all.values(), ({ card }) => (view === 'nested' ? card.host : undefined))
  const outermost = guestsOf.get(undefined) ?? []
  const tiles = new Map<string, Tile>()
  const enter = (tile: Tile) => {
    tiles.set(tile.card.name, tile)
    for (const guest of guestsOf.get(tile.card.name) ?? []) {
      if (tile.depth === deepest) {
        outermost.push(guest)
        continue
      }
      tile.guests.push(Object.assign(guest, { host: tile, depth: tile.depth + 1 }))
      enter(guest)
    }
  }
  for (const tile of outermost) enter(tile)

  const lines = shown.filter(({ source, target, hosting }) => !hosting || tiles.get(source)!.host !== tiles.get(target))
  const scene = { tiles, outermost, lines }
  measure(scene)
  return scene
}

/** The height of a card without the cards in it. */
const ownHeight = ({ card, collections }: Tile) => headHeight + portsHeight(card.ports.length) + (collections.length > 0 ? chipsHeight : 0)

/** How far below the top of its card a link starts. */
const startOf = (card: Card, link: Link) => portY(card.ports.findIndex(({ name }) => name === link.requirement))

/** Sizes each tile, from the inside out, and arranges the guests of each host. */
function measure(scene: Scene) {
  const within = Map.groupBy(scene.lines, (link) => siblingsOf(scene, link)?.[0].host)
  for (const tile of [...scene.tiles.values()].reverse()) {
    tile.height = ownHeight(tile)
    if (tile.guests.length === 0) continue
    const corners = arrange(scene, tile.guests, within.get(tile) ?? [], stacked)
    for (const guest of tile.guests) {
      const { x, y } = corners.get(guest.card.name)!
      Object.assign(guest, { x: x + inset, y: y + tile.height + 6 })
    }
    const { x, y, width, height } = boundsOf(tile.guests)
    Object.assign(tile, { width: x + width + inset, height: y + height + inset })
  }
}

/** The two tiles in one host that are, or hold, the ends of a link. There are none if one end holds the other. */
function siblingsOf({ tiles }: Scene, { source, target }: Link): [Tile, Tile] | undefined {
  let [from, to] = [tiles.get(source)!, tiles.get(target)!]
  while (from.host !== to.host) [from, to] = from.depth > to.depth ? [from.host!, to] : [from, to.host!]
  return from === to ? undefined : [from, to]
}

/** How far a tile lies below the top of one that is it or holds it. */
const drop = (tile: Tile, outer: Tile): number => (tile === outer ? 0 : tile.y + drop(tile.host!, outer))

/** Lays out tiles that share a host, or are all outermost. */
export function arrange(scene: Scene, tiles = scene.outermost, links = scene.lines, spacing?: Spacing): Positions {
  const index = new Map(tiles.map((tile, i) => [tile, i]))
  const ties = links.flatMap((link): Tie[] => {
    const [from, to] = siblingsOf(scene, link) ?? []
    if (!from || !to || !index.has(from) || !index.has(to)) return []
    const [source, target] = [scene.tiles.get(link.source)!, scene.tiles.get(link.target)!]
    return [[index.get(from)!, index.get(to)!, drop(source, from) + startOf(source.card, link), drop(target, to) + headHeight / 2]]
  })
  const corners = layered(tiles, ties, spacing)
  return new Map(tiles.map(({ card }, i) => [card.name, corners[i]!]))
}

/** Where a tile lies on the canvas. */
export function boxOf(tile: Tile, positions: Positions): Box {
  const { width, height } = tile
  if (!tile.host) {
    const at = positions.get(tile.card.name)
    return { x: at?.x ?? 0, y: at?.y ?? 0, width, height }
  }
  const { x, y } = boxOf(tile.host, positions)
  return { x: x + tile.x, y: y + tile.y, width, height }
}

/** One SVG path with the rectangles of some tiles. */
export function outlineOf(tiles: Tile[], positions: Positions): string {
  return tiles.reduce((path, tile) => {
    const { x, y, width, height } = boxOf(tile, positions)
    return `${path}M${x} ${y}h${width}v${height}h${-width}z`
  }, '')
}

export const isPiled = ({ count }: Pick<Card, 'count'>) => count !== undefined && count !== '1'

export function endsOf({ tiles }: Scene, link: Link): Ends {
  const [source, target] = [tiles.get(link.source)!, tiles.get(link.target)!]
  const above = startOf(source.card, link)
  return { above, below: source.height - above, sourceWidth: source.width, targetWidth: target.width + (isPiled(target.card) ? pileWidth : 0) }
}

export function routeOf(scene: Scene, positions: Positions, link: Link) {
  const [source, target] = [scene.tiles.get(link.source)!, scene.tiles.get(link.target)!]
  const [from, to] = [boxOf(source, positions), boxOf(target, positions)]
  return route({ x: from.x + from.width, y: from.y + startOf(source.card, link) }, { x: to.x, y: to.y + headHeight / 2 }, endsOf(scene, link))
}

const nestedScenes = new WeakMap<Canvas, Scene>()

/** The scene that the saved positions belong to. The session and the view share it. */
export function nestedScene(canvas: Canvas): Scene {
  if (!nestedScenes.has(canvas)) nestedScenes.set(canvas, sceneOf(canvas, 'nested'))
  return nestedScenes.get(canvas)!
}
