import { create } from 'zustand'
import { getSession } from '../api/accounts'
import { signOuts } from '../api/client'
import type { Role, Session, Team } from '../generated/wire'
import { standalone } from '../site/standalone'

export const roles: Role[] = ['user', 'designer', 'administrator']

// The static site has no accounts: whoever opens it designs.
const visitor: Session = { user: { id: '', name: '', role: 'designer', disabled: false, hasPassword: false, linked: false }, teams: [] }

type State = {
  /** Who is signed in, or was until it ended. */
  session?: Session
  ended: boolean
  /** Why it is not known who is signed in. */
  error?: unknown
}

export const useSession = create<State>(() => ({ session: standalone ? visitor : undefined, ended: false }))

signOuts.addEventListener('out', () => useSession.setState({ ended: true }))

/** Asks the server who is signed in. Without the server it is whoever was, so that the studio opens offline. */
export async function refreshSession() {
  try {
    const session = await getSession()
    localStorage.session = JSON.stringify(session)
    useSession.setState({ session, ended: false, error: undefined })
  } catch (error) {
    const { session, ended } = useSession.getState()
    if (ended) localStorage.removeItem('session')
    useSession.setState({ error, session: session ?? (localStorage.session && JSON.parse(localStorage.session)) })
  }
}

export type Account = Session & {
  /** The team that a new thing belongs to, unless another is chosen. */
  team?: Team
  /** Whether the user has at least a role. The server decides; this only chooses what to show. */
  is(least: Role): boolean
}

/** Gives the signed-in account. Every page lies inside the Gate, so there is one. */
export function useAccount(): Account {
  const session = useSession((state) => state.session)!
  return { ...session, team: session.teams[0], is: (least) => roles.indexOf(session.user.role) >= roles.indexOf(least) }
}
