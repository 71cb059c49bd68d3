import type { Environment, EnvironmentList, Plugin, PluginList } from '../generated/wire'
import { bytesOf, toBase64 } from '../project/encoding'
import { address, json, send, wholeList } from './client'

export const listEnvironments = () => wholeList<EnvironmentList>(['environments'])

export const saveEnvironment = (environment: Environment) => json<Environment>('PUT', address(['environments', environment.name]), environment)

export const deleteEnvironment = (name: string) => send('DELETE', address(['environments', name]))

export const listPlugins = () => wholeList<PluginList>(['plugins'])

export const installPlugin = async (manifest: File, code: File) =>
  json<Plugin>('POST', address(['plugins']), { manifest: await manifest.text(), code: toBase64(await bytesOf(code)) })

export const removePlugin = (name: string) => send('DELETE', address(['plugins', name]))
