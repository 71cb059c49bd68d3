import { create } from 'zustand'
import { endSession, getSession } from '../api/accounts'
import { signOuts } from '../api/client'
import type { Role, Session, Team, User } from '../generated/wire'
import { standalone } from '../api/standalone'

export const roles: Role[] = ['user', 'designer', 'administrator']

// The static site has no accounts: whoever opens it designs.
const visitor: Session = { user: { id: '', name: '', role: 'designer', disabled: false, hasPassword: false, linked: false }, teams: [] }

type State = {
  /** Who is signed in, or was until it ended. */
  session?: Session
  ended: boolean
  /** Who has signed in with a password from an administrator, and must choose their own before the pages work. */
  choosing?: User
  /** Why it is not known who is signed in. */
  error?: unknown
  /** The id of the team that was last chosen for new things. */
  chosen?: string
}

export const useSession = create<State>(() => ({ session: standalone ? visitor : undefined, ended: false }))

signOuts.addEventListener('out', () => useSession.setState({ ended: true, choosing: undefined }))

/** Leaves nothing of one person's projects for the next to use this browser. Unsaved edits stay, for their project. */
async function forgetUser() {
  for (const key of ['session', 'team', 'user']) localStorage.removeItem(key)
  await (await import('../project/copies')).dropAllCopies()
}

/** Asks the server who is signed in. Without the server it is whoever was, so that the studio opens offline. */
export async function refreshSession() {
  try {
    const session = await getSession()
    if (session.mustChangePassword) return useSession.setState({ ended: true, choosing: session.user })
    if (localStorage.user && localStorage.user !== session.user.id) await forgetUser()
    Object.assign(localStorage, { user: session.user.id, session: JSON.stringify(session) })
    useSession.setState({ session, ended: false, choosing: undefined, error: undefined, chosen: localStorage.team })
  } catch (error) {
    const { session, ended } = useSession.getState()
    if (ended) localStorage.removeItem('session')
    useSession.setState({ error, session: session ?? (localStorage.session && JSON.parse(localStorage.session)) })
  }
}

export async function signOut() {
  await endSession()
  await forgetUser()
  location.hash = ''
  useSession.setState({ session: undefined, ended: true, choosing: undefined })
}

export function chooseTeam(id: string) {
  localStorage.team = id
  useSession.setState({ chosen: id })
}

/** Gives the team that a new thing belongs to. */
export function chosenTeam({ session, chosen } = useSession.getState()): Team | undefined {
  return session?.teams.find(({ id }) => id === chosen) ?? session?.teams[0]
}

export type Account = Session & {
  /** The team that a new thing belongs to. */
  team?: Team
  /** Whether the user has at least a role. The server decides; this only chooses what to show. */
  is(least: Role): boolean
}

/** Gives the signed-in account. Every page lies inside the Gate, so there is one. */
export function useAccount(): Account {
  const state = useSession()
  const session = state.session ?? visitor // for the moment in which a page is taken down
  return { ...session, team: chosenTeam(state), is: (least) => roles.indexOf(session.user.role) >= roles.indexOf(least) }
}
