import type { Error as ErrorBody, FieldError, Report } from '../generated/wire'
import { standalone } from './standalone'

/** A request that failed. Status 0 means that the server could not be reached. */
export class ApiError extends Error {
  readonly status: number
  readonly code: string
  readonly fields: FieldError[]
  readonly diagnostics: Report[]

  constructor(status: number, body: ErrorBody) {
    super(body.message)
    this.status = status
    this.code = body.code
    this.fields = body.fields ?? []
    this.diagnostics = body.diagnostics ?? []
  }
}

export const unreachable = () => new ApiError(0, { code: 'unreachable', message: 'The server cannot be reached.' })

/** A proxy in front of the server answers in a format of its own, and then there is no body. */
export const refusal = (status: number, body: ErrorBody | null) =>
  new ApiError(status, body ?? { code: 'unknown', message: `The server answered with status ${status}.` })

type Query = Record<string, string | number | undefined>

// The server ties a session to this key. Unlike the cookie, it is not sent to other ports of the host.
const browserKey = () => (localStorage.browserKey ??= crypto.getRandomValues(new Uint32Array(4)).join('-'))

/** Tells of each reply which says that nobody is signed in. */
export const signOuts = new EventTarget()

/** The address of a route, relative to the page. */
export function address(segments: string[], query: Query = {}): string {
  const given = Object.entries({ ...query, browser: standalone ? undefined : browserKey() }).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]))
  const search = given.length > 0 ? `?${new URLSearchParams(given)}` : ''
  return `api/v1/${segments.map(encodeURIComponent).join('/')}${search}`
}

let standIn: typeof send | undefined

/** Has every request answered without a server. */
export function answerWith(answer: typeof send) {
  standIn = answer
}

/** Sends a request whose body, if any, is a message. */
export async function send(method: string, url: string, body?: object): Promise<Response> {
  if (standIn) return standIn(method, url, body)
  const content = body && { body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } }
  const response = await fetch(url, { method, ...content }).catch(() => {
    throw unreachable()
  })
  if (response.status === 401) signOuts.dispatchEvent(new Event('out'))
  if (!response.ok) throw refusal(response.status, await response.json().catch(() => null))
  return response
}

export async function json<Reply>(method: string, url: string, body?: object): Promise<Reply> {
  return (await send(method, url, body)).json()
}

export async function bytes(url: string): Promise<Uint8Array> {
  return new Uint8Array(await (await send('GET', url)).arrayBuffer())
}

/** Reads every page of a list. */
export async function wholeList<List extends { items: unknown[]; next?: string }>(segments: string[], query: Query = {}): Promise<List> {
  const list = await json<List>('GET', address(segments, { ...query, limit: 1000 }))
  if (!list.next) return list
  const rest = await wholeList<List>(segments, { ...query, after: list.next })
  return { ...rest, items: [...list.items, ...rest.items] }
}
