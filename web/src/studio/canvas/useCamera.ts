import { getViewportForBounds, useReactFlow } from '@xyflow/react'
import { type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react'
import type { Positions } from '../state/layout'
import type { Selection } from '../state/Session'
import { boundsOf, type Box, contains, overlap } from './geometry'
import { boxOf, type Scene } from './scene'

const padding = { left: '20px', right: '44px', top: '28px', bottom: '104px' } as const
const glide = 200
const readable = 0.6

/** For work that measures the page, which a frame lays out anyway. It gives the function that calls it off. */
function inNextFrame(work: () => void) {
  const frame = requestAnimationFrame(work)
  return () => cancelAnimationFrame(frame)
}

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
  const everything = () => boundsOf(scene.outermost.map((tile) => boxOf(tile, positions)))
  const overview = useRef('')
  const showAll = async (duration: number) => {
    if (scene.tiles.size > 0) await show([everything()], 1, duration)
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

  const follow = useEffectEvent((reshaped: boolean) => {
    const { x, y, width, height } = screen()
    const zoom = flow.getZoom()
    const sight = { ...flow.screenToFlowPosition({ x, y }), width: width / zoom, height: height / zoom }
    const boxes = boxesOf(selection.nodes)
    if (!framed || boxes.length === 0) return
    const lost = !boxes.some((box) => overlap(box, sight))
    // While a design is small enough to be read as a whole, it is kept in view as it grows.
    const whole = everything()
    const small = getViewportForBounds(whole, width, height, 0.01, zoom, padding).zoom >= Math.min(zoom, readable)
    if (small && (lost || (reshaped && !contains(sight, whole)))) void show([whole], zoom, glide)
    else if (lost) void show(boxes, zoom, glide)
  })
  useEffect(() => inNextFrame(() => follow(false)), [selection])
  // A new node is selected before it is drawn, and one that gets a host goes elsewhere.
  useEffect(() => inNextFrame(() => follow(true)), [scene.tiles.size, scene.outermost.length, scene.lines.length])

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
