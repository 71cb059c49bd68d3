import { create } from 'zustand'
import type { Address, Revision } from '../../generated/core'
import { attempt, select } from '../state/edits'
import type { Session, State } from '../state/Session'

/** The sheet that the user has opened. It holds for as long as the node that was selected then is. */
export const usePlace = create<{ address?: Address; node?: string }>(() => ({}))

export const selectedNode = ({ selection: { nodes } }: State) => (nodes.length === 1 ? nodes[0] : undefined)

export const openSheet = (session: Session, address: Address | undefined) => usePlace.setState({ address, node: selectedNode(session.state) })

/** Opens a sheet that has nothing to do with the selection, so that a click on any node leads back to that node's. */
export function openApart(session: Session, address: Address | undefined) {
  select(session, { nodes: [], links: [] })
  openSheet(session, address)
}

export const revise = (session: Session, revision: Revision) => attempt(session, { revise: revision })

export const keyOf = (address: Address) => JSON.stringify(address)
