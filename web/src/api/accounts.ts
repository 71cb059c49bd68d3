import type {
  APITokenList,
  AuditEntryList,
  NewAPIToken,
  NewUser,
  PasswordChange,
  ProviderAnswer,
  ProviderVisit,
  Session,
  SignIn,
  SignInOptions,
  TeamList,
  Token,
  UserChange,
  UserList,
} from '../generated/wire'
import { address, json, send, wholeList } from './client'

export const getSession = () => json<Session>('GET', address(['session']))

export const startSession = (credentials: SignIn) => json<Token>('POST', address(['session']), credentials)

export const endSession = () => send('DELETE', address(['session']))

export const getSignInOptions = () => json<SignInOptions>('GET', address(['session', 'options']))

export const signInAtProvider = () => json<ProviderVisit>('POST', address(['session', 'visits']))

export const linkAtProvider = () => json<ProviderVisit>('POST', address(['account', 'visits']))

export const linkIdentity = (answer: ProviderAnswer) => send('POST', address(['account', 'identity']), answer)

export const changePassword = (change: PasswordChange) => send('PUT', address(['account', 'password']), change)

export const listTokens = (after?: string) => json<APITokenList>('GET', address(['account', 'tokens'], { after }))

export const createToken = (token: NewAPIToken) => json<Token>('POST', address(['account', 'tokens']), token)

export const revokeToken = (id: string) => send('DELETE', address(['account', 'tokens', id]))

export const listUsers = (filter: { search?: string; team?: string }, after?: string) => json<UserList>('GET', address(['users'], { ...filter, after }))

export const createUser = (user: NewUser) => send('POST', address(['users']), user)

export const changeUser = (id: string, change: UserChange) => send('PATCH', address(['users', id]), change)

export const deleteUser = (id: string) => send('DELETE', address(['users', id]))

export const listTeams = () => wholeList<TeamList>(['teams'])

export const createTeam = (name: string) => send('POST', address(['teams']), { name })

export const renameTeam = (id: string, name: string) => send('PATCH', address(['teams', id]), { name })

export const deleteTeam = (id: string) => send('DELETE', address(['teams', id]))

export const listAudit = (search: string, after?: string) => json<AuditEntryList>('GET', address(['audit'], { search, after }))
