import { CircleAlert, Group, ScrollText, TriangleAlert } from 'lucide-react'
import { CategoryIcon, categoryColour } from '../CategoryGlyph'
import type { Positions } from '../state/layout'
import type { CardData, CardNode } from './elements'
import { boundsOf, type Box, cardWidth, headHeight, portsHeight, portY } from './geometry'
import { type Look, typeLabel } from './looks'
import { boxOf, routeOf, type Scene } from './scene'

export type PosterProps = { title: string; scene: Scene; positions: Positions; looks: Map<string, Look>; nodes: CardNode[] }

const margin = 48
const legendStep = 190

/** The picture as plain SVG, in the colours of the present theme. It uses no style sheet, so that any program can show it. */
export function Poster({ title, scene, positions, looks, nodes }: PosterProps) {
  const pen = penOf(document.body)
  const box = (name: string) => boxOf(scene.tiles.get(name)!, positions)
  const bounds = boundsOf(scene.outermost.map((tile) => boxOf(tile, positions)))
  const types = [...new Set(scene.lines.map(({ type }) => type))]
  const perRow = Math.max(1, Math.floor(bounds.width / legendStep))
  const [width, height] = [bounds.width + 2.5 * margin, bounds.height + 2 * margin + Math.ceil(types.length / perRow) * 22]
  const cards = (frames: boolean) => nodes.filter(({ data }) => data.frame === frames).map(({ id, data }) => <PosterCard key={id} data={data} box={box(id)} pen={pen} />)
  return (
    <svg xmlns="http://www.w3.org/2000/svg" width={width} height={height} viewBox={`0 0 ${width} ${height}`} fontFamily="Inter, Helvetica, Arial, sans-serif" fontSize="12">
      <title>{printable(title)}</title>
      <rect width={width} height={height} fill={pen.colour('var(--ground)')} />
      <g transform={`translate(${margin - bounds.x} ${margin - bounds.y})`}>
        {cards(true)}
        {scene.lines.map((link) => {
          const { path, tip } = routeOf(scene, positions, link)
          return <PosterLine key={link.id} look={looks.get(link.type)!} path={path} tip={tip} matched={link.matched} pen={pen} />
        })}
        {cards(false)}
      </g>
      {types.map((type, i) => (
        <g key={type} transform={`translate(${margin + (i % perRow) * legendStep} ${bounds.height + margin + 34 + Math.floor(i / perRow) * 22})`}>
          <PosterLine look={looks.get(type)!} path="M0 0H20" tip="translate(28 0)" pen={pen} />
          <text x="36" y="4" fill={pen.colour('var(--text-muted)')}>
            {pen.fit(typeLabel(type), legendStep - 44)}
          </text>
        </g>
      ))}
    </svg>
  )
}

type Pen = ReturnType<typeof penOf>

/** XML cannot hold control characters or half a surrogate pair, though a name in YAML can. */
const printable = (text: string) => text.replace(/[\p{Cc}\p{Cs}]/gu, '�')

/** Turns the theme's colours into plain ones, and measures text. */
function penOf(themed: HTMLElement) {
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!
  const colours = new Map<string, string>()
  const measure = (text: string, font = '12px') => Object.assign(context, { font: `${font} Inter, Helvetica, Arial, sans-serif` }).measureText(text).width
  return {
    measure,
    colour(css: string): string {
      if (!colours.has(css)) {
        const probe = themed.appendChild(document.createElement('i'))
        probe.style.color = css
        Object.assign(context, { fillStyle: getComputedStyle(probe).color }).fillRect(0, 0, 1, 1)
        probe.remove()
        colours.set(css, `rgb(${context.getImageData(0, 0, 1, 1).data.slice(0, 3).join()})`)
      }
      return colours.get(css)!
    },
    fit(text: string, width: number, font?: string): string {
      const letters = Array.from(printable(text)).slice(0, 400)
      if (measure(letters.join(''), font) <= width) return letters.join('')
      while (letters.length > 0 && measure(`${letters.join('')}…`, font) > width) letters.pop()
      return `${letters.join('')}…`
    },
  }
}

function PosterLine({ look, path, tip, matched, pen }: { look: Look; path: string; tip: string; matched?: boolean; pen: Pen }) {
  const colour = pen.colour(`light-dark(oklch(60% 0.13 ${look.hue}), oklch(70% 0.11 ${look.hue}))`)
  return (
    <g stroke={colour} strokeWidth="1.5" strokeLinejoin="round">
      <path d={path} fill="none" strokeDasharray={matched ? '5 4' : undefined} />
      <path d={look.tip} transform={tip} fill={look.hollow ? pen.colour('var(--ground)') : colour} />
    </g>
  )
}

const portColours = { met: 'var(--accent)', unmet: 'var(--warning)', deferred: 'var(--accent-text)', open: 'var(--text-faint)' }

function PosterCard({ data, box: { x, y, width, height }, pen }: { data: CardData; box: Box; pen: Pen }) {
  const { colour, fit, measure } = pen
  const tone = categoryColour(data.category)
  const tint = (percent: number) => colour(`color-mix(in srgb, ${tone} ${percent}%, var(--raised))`)
  const failed = data.errors.length > 0
  const Mark = failed ? CircleAlert : data.warnings.length > 0 && TriangleAlert
  const badge = [data.status?.label, data.count && `× ${data.count}`, ...(data.directives ?? [])].filter(Boolean).join(' · ')
  const badgeWidth = measure(badge, '11px') + 14
  const chipWidth = Math.min(width - 24, cardWidth * data.chips.length) / data.chips.length
  const room = width - (Mark ? 84 : 64)
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect width={width} height={height} rx="10" fill={tint(data.frame ? 5 : 0)} stroke={failed ? colour('var(--error)') : data.frame ? tint(35) : colour('var(--line-strong)')} />
      <rect x="12" y="12" width="30" height="30" rx="8" fill={tint(12)} />
      <CategoryIcon category={data.category} icon={data.icon} x="19" y="19" size={16} color={colour(tone)} />
      <text x="52" y="25" fontSize="13" fontWeight="600" fill={colour('var(--text)')}>
        {fit(data.label ?? data.name, room, '600 13px')}
      </text>
      <text x="52" y="41" fill={colour('var(--text-muted)')}>
        {fit(data.type, room)}
      </text>
      {Mark && <Mark x={width - 28} y="19" size={16} color={colour(failed ? 'var(--error)' : 'var(--warning)')} />}
      {data.ports.map(({ name, state }, row) => (
        <g key={name} transform={`translate(${width} ${portY(row)})`}>
          <text x="-14" y="4" textAnchor="end" fill={colour(state === 'met' ? 'var(--text)' : portColours[state])}>
            {fit(name, width - 26)}
          </text>
          <circle r="4.2" strokeWidth="1.5" stroke={colour(portColours[state])} fill={colour(state === 'met' ? portColours.met : 'var(--raised)')} />
          {state === 'deferred' && <path d="M0-4a4 4 0 0 0 0 8" fill={colour(portColours.deferred)} />}
        </g>
      ))}
      {data.chips.map(({ label, policy }, i) => {
        const Kind = policy ? ScrollText : Group
        return (
          <g key={i} transform={`translate(${12 + i * chipWidth} ${headHeight + portsHeight(data.ports.length)})`}>
            <Kind y="2" size={12} color={colour('var(--text-muted)')} />
            <text x="16" y="12" fontSize="11" fill={colour('var(--text-muted)')}>
              {fit(label, chipWidth - 22, '11px')}
            </text>
          </g>
        )
      })}
      {badge && (
        <g transform={`translate(${width - badgeWidth - 10} -9)`}>
          <rect width={badgeWidth} height="18" rx="9" fill={colour('var(--accent)')} />
          <text x={badgeWidth / 2} y="13" textAnchor="middle" fontSize="11" fill="#fff">
            {badge}
          </text>
        </g>
      )}
    </g>
  )
}
