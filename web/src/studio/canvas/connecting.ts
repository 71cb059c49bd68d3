import type { ReactFlowProps } from '@xyflow/react'
import type { RequirementRef } from '../../generated/core'
import { report } from '../../ui/Toasts'
import { move, perform } from '../state/edits'
import type { Point, Positions } from '../state/layout'
import type { Session } from '../state/Session'
import type { CardNode, LinkEdge } from './elements'
import { nestedScene } from './scene'
import { useTargets } from './targets'

/** The topmost card at a point of the screen, but for one that is being dragged and those in it. */
export function cardAt(session: Session, { x, y }: Point, dragged?: string): string | undefined {
  const { tiles } = nestedScene(session.state.canvas!)
  const carried = (name?: string): boolean => name !== undefined && (name === dragged || carried(tiles.get(name)?.host?.card.name))
  const names = document.elementsFromPoint(x, y).map((element) => element.closest<HTMLElement>('[data-card]')?.dataset.card)
  return names.find((name) => name !== undefined && !carried(name))
}

function pointOf(event: MouseEvent | TouchEvent): Point {
  const { clientX: x, clientY: y } = 'changedTouches' in event ? event.changedTouches[0]! : event
  return { x, y }
}

/** The requirement through which a node gets its host. */
export function hostingOf(session: Session, node: string): RequirementRef | undefined {
  const port = nestedScene(session.state.canvas!).tiles.get(node)?.card.ports.find(({ hosting }) => hosting)
  return port && { node, requirement: port.name }
}

export async function refusalsFor(session: Session, ref: RequirementRef): Promise<Map<string, string>> {
  const { candidates } = await session.analysis.ask('Targets', ref)
  return new Map(candidates.map(({ node, refusal }) => [node, refusal ?? '']))
}

/** The gestures that connect: dragging a requirement to any part of a card, and dragging a card onto a host. */
export function connecting(session: Session) {
  let pointer = new AbortController()
  let hosting: RequirementRef | undefined

  const start = (ref: RequirementRef, dragged?: CardNode) => {
    const drag = Symbol()
    useTargets.setState({ drag, quiet: dragged && !dragged.parentId }, true)
    refusalsFor(session, ref).then((refusals) => useTargets.getState().drag === drag && useTargets.setState({ refusals }), report)
    pointer = new AbortController()
    const follow = (at: Point) => useTargets.setState({ at, over: cardAt(session, at, dragged?.id) })
    addEventListener('pointermove', (event) => follow(pointOf(event)), { signal: pointer.signal })
  }
  const end = () => {
    const known = useTargets.getState()
    pointer.abort()
    useTargets.setState({}, true)
    return known
  }

  const flow: ReactFlowProps<CardNode, LinkEdge> = {
    onConnectStart: (_, { nodeId, handleId }) => start({ node: nodeId!, requirement: handleId! }),
    onConnectEnd(event, { fromHandle }) {
      end()
      const target = cardAt(session, pointOf(event))
      if (!fromHandle?.id || !target || target === fromHandle.nodeId) return
      void perform(session, { connect: { node: fromHandle.nodeId, requirement: fromHandle.id, target } })
    },
    onNodeDragStart(_, node, all) {
      hosting = all.length === 1 && !session.state.broken ? hostingOf(session, node.id) : undefined
      if (hosting) start(hosting, node)
    },
  }

  const onMove = (moved: Positions, dragged: boolean) => {
    const { over, refusals, quiet } = end()
    const { tiles } = nestedScene(session.state.canvas!)
    // A card in a host can go nowhere but to another, so the user is told if that one will not do.
    if (dragged && hosting && over && over !== tiles.get(hosting.node)?.card.host && (!quiet || refusals?.get(over) === '')) {
      void perform(session, { connect: { ...hosting, target: over } })
      return
    }
    const free = [...moved].filter(([name]) => !tiles.get(name)?.host)
    if (free.length > 0) move(session, new Map(free))
  }
  return { flow, onMove }
}
