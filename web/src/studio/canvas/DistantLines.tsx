import { ViewportPortal } from '@xyflow/react'
import { type CSSProperties, memo } from 'react'
import type { Positions } from '../state/layout'
import type { Look } from './looks'
import { routeOf, type Scene } from './scene'

/** All lines as one path for each type. From far away they are too thin to click, and an element each is slow. */
export const DistantLines = memo(function DistantLines({ scene, positions, looks }: { scene: Scene; positions: Positions; looks: Map<string, Look> }) {
  return (
    <ViewportPortal>
      <svg className="distant-lines" aria-hidden>
        {[...Map.groupBy(scene.lines, ({ type }) => type)].map(([type, links]) => (
          <path key={type} className="line" style={{ '--hue': looks.get(type)!.hue } as CSSProperties} d={links.map((link) => routeOf(scene, positions, link).path).join('')} />
        ))}
      </svg>
    </ViewportPortal>
  )
})
