import { layoutPath, patched, type ProjectFile, type Source, withText } from '../../project/files'

export type Point = { x: number; y: number }

/** The top left corners of the nodes, by name. */
export type Positions = ReadonlyMap<string, Point>

/** The side file holds `{"service.yaml": {"node": [x, y]}}`. */
type Layout = Map<string, Positions>

const members = (value: unknown): [string, unknown][] => (typeof value === 'object' && value !== null ? Object.entries(value) : [])

const layouts = new WeakMap<ProjectFile, Layout>()

function layoutOf(file: ProjectFile | undefined): Layout {
  if (file && !layouts.has(file)) layouts.set(file, parse(file))
  return new Map(file && layouts.get(file))
}

/** Anyone can edit the side file, so what is not a position is passed over. */
function parse(file: ProjectFile): Layout {
  let root: unknown
  try {
    root = JSON.parse(file.text ?? '{}')
  } catch {
    return new Map()
  }
  const point = ([name, at]: [string, unknown]): [string, Point][] =>
    Array.isArray(at) && Number.isFinite(at[0]) && Number.isFinite(at[1]) ? [[name, { x: at[0], y: at[1] }]] : []
  return new Map(members(root).map(([path, nodes]) => [path, new Map(members(nodes).flatMap(point))]))
}

/** Writes one node a line, so that differences between revisions are easy to read. */
function print(layout: Layout): ProjectFile {
  const line = ([name, { x, y }]: [string, Point]) => `    ${JSON.stringify(name)}: [${Math.round(x)}, ${Math.round(y)}]`
  const sections = [...layout].map(([path, positions]) => `  ${JSON.stringify(path)}: {\n${[...positions].map(line).join(',\n')}\n  }`)
  return withText(undefined, `{\n${sections.join(',\n')}\n}\n`)
}

export function savedPositions({ files }: Source, drawn: string): Positions {
  return layoutOf(files.get(layoutPath)).get(drawn) ?? new Map()
}

export function withPositions(source: Source, drawn: string, positions: Positions): Source {
  const layout = layoutOf(source.files.get(layoutPath)).set(drawn, positions)
  if (positions.size === 0) layout.delete(drawn)
  return { ...source, files: patched(source.files, new Map([[layoutPath, print(layout)]])) }
}

/** Takes their layout, with the nodes that I moved where I put them. */
export function mergeLayouts(base: ProjectFile | undefined, mine: ProjectFile | undefined, theirs: ProjectFile | undefined): ProjectFile {
  const before = layoutOf(base)
  const merged = layoutOf(theirs)
  for (const [path, positions] of layoutOf(mine)) {
    const moved = [...positions].filter(([name, at]) => !samePoint(at, before.get(path)?.get(name)))
    merged.set(path, new Map([...(merged.get(path) ?? []), ...moved]))
  }
  return print(merged)
}

const samePoint = (a: Point, b: Point | undefined) => a.x === b?.x && a.y === b.y
