import type { OnConnectEnd, OnConnectStart } from '@xyflow/react'
import { useMemo } from 'react'
import { create } from 'zustand'
import { report } from '../../ui/Toasts'
import { useSession } from '../state/context'
import { perform } from '../state/edits'

/** While a requirement is dragged, why each other node cannot be its target: an empty string if it can. */
export const useRefusals = create<{ drag?: symbol; refusals?: ReadonlyMap<string, string> }>(() => ({}))

/** Handlers that let a requirement be dropped anywhere on a card. */
export function useConnecting(): { onConnectStart: OnConnectStart; onConnectEnd: OnConnectEnd } {
  const session = useSession()
  return useMemo(
    () => ({
      onConnectStart(_, { nodeId, handleId }) {
        const drag = Symbol()
        useRefusals.setState({ drag })
        session.analysis.ask('Targets', { node: nodeId!, requirement: handleId! }).then(({ candidates }) => {
          if (useRefusals.getState().drag !== drag) return
          useRefusals.setState({ refusals: new Map(candidates.map(({ node, refusal }) => [node, refusal ?? ''])) })
        }, report)
      },
      onConnectEnd(event, { fromHandle }) {
        useRefusals.setState({}, true)
        const { clientX, clientY } = 'changedTouches' in event ? event.changedTouches[0]! : event
        const target = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-card]')?.dataset.card
        if (!fromHandle?.id || !target || target === fromHandle.nodeId) return
        void perform(session, { connect: { node: fromHandle.nodeId, requirement: fromHandle.id, target } })
      },
    }),
    [session],
  )
}
