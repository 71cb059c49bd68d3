import type { API } from '../generated/core'

export type Method = keyof API
export type Request<M extends Method> = API[M]['request']
export type Reply<M extends Method> = API[M]['reply']

/** What the page posts to the core's worker, which answers every call, in order. */
export type Call = { method: Method; request: unknown }

export type Answer = { reply: unknown } | { error: string }

/** What the worker posts in the middle of a call, with a port for the reply: the request of an installed plugin's function. */
export type Errand = { compute: string }
