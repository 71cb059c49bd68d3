import { getViewportForBounds, useReactFlow } from '@xyflow/react'
import { type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react'
import type { Positions } from '../state/layout'
import type { Selection } from '../state/Session'
import { boundsOf, type Box, overlap } from './geometry'
import { boxOf, type Scene } from './scene'

const padding = { x: '20px', top: '28px', bottom: '104px' } as const
const glide = 200

/** Brings the whole picture into view whenever `framing` changes, and the selection whenever that is out of sight. */
export function useCamera(canvas: RefObject<HTMLElement | null>, scene: Scene, positions: Positions, selection: Selection, framing: string) {
  const flow = useReactFlow()
  const [framed, setFramed] = useState(false)
  const [visited, setVisited] = useState<{ name: string }>()
  const screen = () => canvas.current!.querySelector('.react-flow')!.getBoundingClientRect()
  const boxesOf = (names: string[]) => names.flatMap((name) => (scene.tiles.has(name) ? [boxOf(scene.tiles.get(name)!, positions)] : []))

  const show = async (boxes: Box[], largest: number, duration: number) => {
    const { width, height } = screen()
    if (boxes.length > 0) await flow.setViewport(getViewportForBounds(boundsOf(boxes), width, height, 0.01, largest, padding), { duration, interpolate: 'linear' })
  }
  const overview = useRef('')
  const showAll = async (duration: number) => {
    await show(scene.outermost.map((tile) => boxOf(tile, positions)), 1, duration)
    overview.current = JSON.stringify(flow.getViewport())
  }

  const frame = useEffectEvent(() => void showAll(0).then(() => setFramed(true)))
  useEffect(() => (flow.viewportInitialized ? frame() : undefined), [framing, flow.viewportInitialized])

  // When a column opens or closes, a picture that was in view as a whole stays so.
  const refit = useEffectEvent(() => overview.current === JSON.stringify(flow.getViewport()) && showAll(0))
  useEffect(() => {
    const element = canvas.current!
    let width = element.clientWidth
    const observer = new ResizeObserver(() => {
      if (element.clientWidth !== width && element.clientWidth > 0) void refit()
      width = element.clientWidth
    })
    observer.observe(element)
    return () => observer.disconnect()
  }, [canvas])

  const follow = useEffectEvent(() => {
    const { x, y, width, height } = screen()
    const zoom = flow.getZoom()
    const sight = { ...flow.screenToFlowPosition({ x, y }), width: width / zoom, height: height / zoom }
    const boxes = boxesOf(selection.nodes)
    if (framed && !boxes.some((box) => overlap(box, sight))) void show(boxes, zoom, glide)
  })
  // A new node is selected before it is drawn.
  const drawn = scene.tiles.has(selection.nodes[0]!)
  useEffect(() => follow(), [selection, drawn])

  const visit = useEffectEvent(async (name: string) => {
    const element = canvas.current!
    element.focus()
    await show(boxesOf([name]), 1, glide)
    // Only now is the card sure to be drawn.
    if (document.activeElement === element) element.querySelector<HTMLElement>(`.react-flow__node[data-id="${CSS.escape(name)}"]`)?.focus()
  })
  useEffect(() => void (visited && visit(visited.name)), [visited])

  return { framed, showAll: () => showAll(glide), visit: (name: string) => setVisited({ name }) }
}
