import { Panel, useReactFlow, useViewportStore } from '@xyflow/react'
import { memo, type PointerEvent } from 'react'
import { categoryHue } from '../CategoryGlyph'
import type { Point, Positions } from '../state/layout'
import { boundsOf } from './geometry'
import { boxOf, outlineOf, type Scene } from './scene'

const size = { width: 132, height: 88 }
const margin = 6

/** Where the canvas's origin lies in the minimap, and how much smaller that is. */
type Projection = Point & { scale: number }

/** The whole picture in small, with the part that is in sight. React Flow's own has an element for each card, and paints them all in each frame. */
export const Minimap = memo(function Minimap({ scene, positions }: { scene: Scene; positions: Positions }) {
  const flow = useReactFlow()
  const whole = boundsOf(scene.outermost.map((tile) => boxOf(tile, positions)))
  const scale = Math.min((size.width - 2 * margin) / whole.width, (size.height - 2 * margin) / whole.height)
  const x = size.width / 2 - scale * (whole.x + whole.width / 2)
  const y = size.height / 2 - scale * (whole.y + whole.height / 2)
  const lookAt = ({ currentTarget, pointerId, buttons, clientX, clientY, type }: PointerEvent) => {
    if (type === 'pointerdown' && buttons === 1) currentTarget.setPointerCapture(pointerId)
    if (!currentTarget.hasPointerCapture(pointerId)) return
    const { left, top } = currentTarget.getBoundingClientRect()
    void flow.setCenter((clientX - left - x) / scale, (clientY - top - y) / scale, { zoom: flow.getZoom() })
  }
  return (
    <Panel position="bottom-right" className="minimap">
      <svg {...size} role="img" aria-label="Minimap" onPointerDown={lookAt} onPointerMove={lookAt}>
        <g transform={`translate(${x} ${y}) scale(${scale})`}>
          {[...Map.groupBy(scene.tiles.values(), ({ card }) => card.category)].map(([category, tiles]) => (
            <g key={category} className="category" style={categoryHue(category)}>
              <path d={outlineOf(tiles.filter(({ host }) => !host), positions)} />
              <path d={outlineOf(tiles.filter(({ host }) => host), positions)} />
            </g>
          ))}
        </g>
      </svg>
      <Sight x={x} y={y} scale={scale} />
    </Panel>
  )
})

function Sight({ x, y, scale }: Projection) {
  const { transform, width, height } = useViewportStore((viewport) => viewport)
  const [left, top, zoom] = transform
  const ratio = scale / zoom
  return <div className="minimap-sight" style={{ transform: `translate(${x - left * ratio}px, ${y - top * ratio}px)`, width: width * ratio, height: height * ratio }} />
}
