import type { Part } from '../generated/wire'

const [width, height, gap, rise, margin] = [148, 40, 18, 44, 2]
const maxLabel = 18

/** More parts than this make no picture that a user could read. */
const maxParts = 40

/** Puts each part in a row above all that it needs, and near those. */
function rowsOf(parts: Part[]): Part[][] {
  const byName = new Map(parts.map((part) => [part.name, part]))
  const levels = new Map<string, number>()
  const levelOf = (name: string): number => {
    if (!levels.has(name)) {
      levels.set(name, -1) // which ends a circle
      levels.set(name, 1 + Math.max(-1, ...(byName.get(name)?.needs.map(levelOf) ?? [])))
    }
    return levels.get(name)!
  }
  const rows = [...Map.groupBy(parts, ({ name }) => levelOf(name))].toSorted(([a], [b]) => a - b).map(([, row]) => row)
  const places = new Map<string, number>()
  const pull = ({ needs }: Part) => needs.reduce((sum, name) => sum + (places.get(name) ?? 0), 0) / (needs.length || 1)
  for (const row of rows) {
    row.sort((a, b) => pull(a) - pull(b))
    for (const [index, { name }] of row.entries()) places.set(name, index - row.length / 2)
  }
  return rows.toReversed()
}

/** A picture of what a service consists of. It needs none of the studio's code. */
export function Outline({ parts }: { parts: Part[] }) {
  if (parts.length > maxParts) return <p className="panel padded muted">{parts.map(({ label }) => label).join(', ')}</p>
  const rows = rowsOf(parts)
  const across = Math.max(...rows.map((row) => row.length)) * (width + gap) - gap + 2 * margin
  const down = rows.length * (height + rise) - rise + 2 * margin
  const middles = new Map(
    rows.flatMap((row, y) => row.map(({ name }, x) => [name, { x: across / 2 + (x - (row.length - 1) / 2) * (width + gap), y: margin + y * (height + rise) + height / 2 }] as const)),
  )
  const line = (from: string, to: string) => {
    const [a, b] = [middles.get(from)!, middles.get(to)!]
    const [top, bottom] = [a.y + height / 2, b.y - height / 2]
    return `M${a.x} ${top}C${a.x} ${top + rise * 0.6} ${b.x} ${bottom - rise * 0.6} ${b.x} ${bottom}`
  }
  const labelOf = new Map(parts.map(({ name, label }) => [name, label]))
  const words = parts.map(({ label, needs }) => (needs.length > 0 ? `${label}, which needs ${needs.map((name) => labelOf.get(name)).join(' and ')}` : label))
  return (
    <div className="panel outline">
      <svg viewBox={`0 0 ${across} ${down}`} width={across} role="img" aria-label={words.join('; ')}>
        {parts.flatMap(({ name, needs }) => [...new Set(needs)].map((target) => <path key={`${name} ${target}`} d={line(name, target)} />))}
        {parts.map(({ name, label, description }) => (
          <g key={name} transform={`translate(${middles.get(name)!.x} ${middles.get(name)!.y})`}>
            <title>{description ? `${label}: ${description}` : label}</title>
            <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={9} />
            <text>{[...label].length > maxLabel ? `${[...label].slice(0, maxLabel - 1).join('')}…` : label}</text>
          </g>
        ))}
      </svg>
    </div>
  )
}
