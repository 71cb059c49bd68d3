import type { Session, SignIn, Token } from '../generated/wire'
import { address, json, send } from './client'

export const getSession = () => json<Session>('GET', address(['session']))

export const startSession = (credentials: SignIn) => json<Token>('POST', address(['session']), credentials)

export const endSession = () => send('DELETE', address(['session']))
