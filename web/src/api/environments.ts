import type { Environment, EnvironmentList, NewPlugin, Plugin, PluginList } from '../generated/wire'
import { address, json, send, wholeList } from './client'

export const listEnvironments = () => wholeList<EnvironmentList>(['environments'])

export const saveEnvironment = (environment: Environment) => json<Environment>('PUT', address(['environments', environment.name]), environment)

export const deleteEnvironment = (name: string) => send('DELETE', address(['environments', name]))

export const listPlugins = () => wholeList<PluginList>(['plugins'])

export const installPlugin = (plugin: NewPlugin) => json<Plugin>('POST', address(['plugins']), plugin)

export const removePlugin = (name: string) => send('DELETE', address(['plugins', name]))
