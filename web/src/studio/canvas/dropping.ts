import type { ReactFlowInstance } from '@xyflow/react'
import { attempt } from '../state/edits'
import type { Point } from '../state/layout'
import type { Session } from '../state/Session'
import { hostingOf, refusalsFor } from './connecting'
import { cardWidth, headHeight, overlap } from './geometry'

/** The format under which a drag from the palette carries the name of a node type. */
export const dragFormat = 'application/x-libretto-node-type'

/** The position of a card whose head is centred on a point of the screen. */
export function pointUnder(flow: ReactFlowInstance, screen: Point): Point {
  const { x, y } = flow.screenToFlowPosition(screen)
  return { x: x - cardWidth / 2, y: y - headHeight / 2 }
}

/** A position at or below the middle of the view, where a new card covers no other. There is none while the design is not shown. */
export function freePointInView(flow: ReactFlowInstance): Point | undefined {
  const shown = document.querySelector('.stage > .canvas')
  if (!shown) return undefined
  const { left, top, width, height } = shown.getBoundingClientRect()
  const at = pointUnder(flow, { x: left + width / 2, y: top + height / 2 })
  const margin = 24
  const room = { x: at.x - margin, width: cardWidth + 2 * margin, height: 3 * headHeight }
  const column = flow.getNodes().flatMap(({ parentId, position, width = 0, height = 0 }) => (!parentId && position.x < room.x + room.width && room.x < position.x + width ? { ...position, width, height } : []))
  while (column.some((box) => overlap(box, { ...room, y: at.y - margin }))) at.y += margin
  return at
}

const checked = ({ store }: Session) =>
  new Promise<void>((resolve) => {
    const look = () => {
      if (!store.getState().checked) return
      stop()
      resolve()
    }
    const stop = store.subscribe(look)
    look()
  })

/** Adds a node. If it was dropped on a card that can host it, that becomes its host. */
export async function addOnto(session: Session, type: string, at: Point, target: string | undefined) {
  await attempt(session, { add: { type } }, at)
  const [added] = session.state.selection.nodes
  if (!added || !target) return
  await checked(session)
  const hosting = hostingOf(session, added)
  if (hosting && (await refusalsFor(session, hosting)).get(target) === '') await attempt(session, { connect: { ...hosting, target } })
}
