import { boundsOf, type Box, overlap } from '../canvas/geometry'
import { arrange, boxOf, nestedScene, type Scene } from '../canvas/scene'
import type { Canvas, Problem } from '../../generated/core'
import { layoutPath, type ProjectFile, type Source } from '../../project/files'
import { type Positions, savedPositions } from './layout'

const gap = 40

type Placed = { positions: Positions; arrangements: number }

/** Makes the function that positions a project's cards. It lays them out until the project has positions of its own. */
export function placer() {
  let tidy = false
  let shown: Scene | undefined
  let settled: { scene: Scene; layout?: ProjectFile } | undefined
  return (state: Placed & { canvas?: Canvas; source: Source; drawn: string; problems: Problem[]; importing: boolean }): Placed | undefined => {
    const { canvas, source, problems, importing, positions, arrangements } = state
    if (!canvas) return undefined
    const scene = nestedScene(canvas)
    const layout = source.files.get(layoutPath)
    if (settled?.scene === scene && settled.layout === layout) return undefined
    const saved = savedPositions(source, state.drawn)
    const before = new Map([...(shown?.tiles ?? [])].map(([name, tile]) => [name, boxOf(tile, positions)]))
    shown = scene
    // A half-typed word makes lines and hosts come and go, and the picture should not jump with them.
    const unfinished = tidy && problems.some(({ report }) => report.severity === 'error') && Math.abs(scene.outermost.length - positions.size) <= 1
    settled = saved.size > 0 || (!unfinished && !importing) ? { scene, layout } : undefined
    if (saved.size > 0 || unfinished) return { positions: place(scene, saved, before), arrangements }
    const reframe = !tidy || scene.outermost.length !== positions.size
    tidy = !importing && !problems.some(({ report }) => report.code === 'import-failed')
    return { positions: arrange(scene), arrangements: arrangements + Number(reframe) }
  }
}

/**
 * Gives every outermost card a position: the preferred one, else the one that it has now, even if in a host,
 * else one below the others. A card whose name is being retyped keeps its place.
 */
function place(scene: Scene, preferred: Positions, current: Positions): Positions {
  const vacated = [...current].flatMap(([name, at]) => (scene.tiles.has(name) ? [] : [at]))
  const boxes = new Map<string, Box>()
  const unplaced = scene.outermost.filter(({ card: { name }, width, height }) => {
    const at = preferred.get(name) ?? current.get(name) ?? vacated.shift()
    if (at) boxes.set(name, { x: at.x, y: at.y, width, height })
    return !at
  })
  separate([...boxes.values()])
  const { x: left, y: top, height } = boundsOf(boxes.values())
  const below = [...arrange(scene, unplaced)].map(([name, { x, y }]) => [name, { x: left + x, y: top + height + gap + y }] as const)
  return new Map([...[...boxes].map(([name, { x, y }]) => [name, { x, y }] as const), ...below])
}

/** Moves boxes down or to the right, whichever is less, until none covers another, as one may when a host has grown. */
function separate(boxes: Box[]) {
  // A host grows to the right and down, so in this order it stays where it is.
  let near: Box[] = []
  for (const box of boxes.sort((a, b) => a.x + a.y - b.x - b.y)) {
    near = near.filter(({ x, y, width, height }) => x + width + y + height > box.x + box.y)
    for (let other; (other = near.find((earlier) => overlap(box, earlier))); ) {
      const [right, down] = [other.x + other.width + gap - box.x, other.y + other.height + gap / 2 - box.y]
      if (right < down) box.x += right
      else box.y += down
    }
    near.push(box)
  }
}
