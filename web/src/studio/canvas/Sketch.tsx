// From far away, an element for each line and each card is slow, and shows no more than a few long paths do.

import { ViewportPortal } from '@xyflow/react'
import { type CSSProperties, memo } from 'react'
import { categoryHue } from '../CategoryGlyph'
import type { Positions } from '../state/layout'
import type { CardNode } from './elements'
import type { Look } from './looks'
import { outlineOf, routeOf, type Scene } from './scene'
import { useTargets } from './targets'

type Picture = { scene: Scene; positions: Positions }

/** All lines as one path for each type. They are too thin to click. */
export const SketchedLines = memo(function SketchedLines({ scene, positions, looks }: Picture & { looks: Map<string, Look> }) {
  return (
    <ViewportPortal>
      <svg className="sketch links" aria-hidden>
        {[...Map.groupBy(scene.lines, ({ type }) => type)].map(([type, links]) => (
          <path key={type} className="line" style={{ '--hue': looks.get(type)!.hue } as CSSProperties} d={links.map((link) => routeOf(scene, positions, link).path).join('')} />
        ))}
      </svg>
    </ViewportPortal>
  )
})

/** All cards as one path for each category, and one for each colour of the rings that mark them. */
export const SketchedCards = memo(function SketchedCards({ scene, positions, cards }: Picture & { cards: CardNode[] }) {
  const refusals = useTargets((targets) => targets.refusals)
  const ringOf = ({ id, selected, data }: CardNode) => (refusals?.get(id) === '' ? 'success' : data.errors.length > 0 ? 'error' : selected ? 'accent' : data.status?.tone)
  const outline = (some: CardNode[]) => outlineOf(some.map(({ id }) => scene.tiles.get(id)!), positions)
  const fills = (frames: boolean) =>
    [...Map.groupBy(cards.filter(({ data }) => data.frame === frames), ({ data }) => data.category)].map(([category, some]) => (
      <path key={category} className="category" style={categoryHue(category)} d={outline(some)} />
    ))
  return (
    <ViewportPortal>
      <svg className="sketch frames" aria-hidden>
        {fills(true)}
      </svg>
      <svg className="sketch cards" aria-hidden>
        {[...Map.groupBy(cards, ringOf)].map(([tone, some]) => tone && <path key={tone} className={`ring tone-${tone}`} d={outline(some)} />)}
        {fills(false)}
      </svg>
    </ViewportPortal>
  )
})
