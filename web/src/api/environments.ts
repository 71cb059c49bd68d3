import type { Environment, EnvironmentList, Plugin, PluginList, Session, TeamList } from '../generated/wire'
import { bytesOf, toBase64 } from '../project/encoding'
import { address, json, send } from './client'

export const getSession = () => json<Session>('GET', address(['session']))

export const listTeams = () => json<TeamList>('GET', address(['teams']))

export const listEnvironments = () => json<EnvironmentList>('GET', address(['environments']))

export const saveEnvironment = (environment: Environment) => json<Environment>('PUT', address(['environments', environment.name]), environment)

export const deleteEnvironment = (name: string) => send('DELETE', address(['environments', name]))

export const listPlugins = () => json<PluginList>('GET', address(['plugins']))

export const installPlugin = async (manifest: File, code: File) =>
  json<Plugin>('POST', address(['plugins']), { manifest: await manifest.text(), code: toBase64(await bytesOf(code)) })

export const removePlugin = (name: string) => send('DELETE', address(['plugins', name]))
