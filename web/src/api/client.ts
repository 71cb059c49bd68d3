import type { Error as ErrorBody, FieldError, Report } from '../generated/wire'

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

type Query = Record<string, string | number | undefined>

/** The address of a route, relative to the page. */
export function address(segments: string[], query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]))
  const search = given.length > 0 ? `?${new URLSearchParams(given)}` : ''
  return `api/v1/${segments.map(encodeURIComponent).join('/')}${search}`
}

/** Sends a request whose body, if any, is a Blob or a message. */
export async function send(method: string, url: string, body?: object): Promise<Response> {
  const content: RequestInit =
    body === undefined || body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } }
  const response = await fetch(url, { method, ...content }).catch(() => {
    throw new ApiError(0, { code: 'unreachable', message: 'The server cannot be reached.' })
  })
  if (!response.ok) {
    // A proxy in front of the server answers in a format of its own.
    const foreign = { code: 'unknown', message: `The server answered with status ${response.status}.` }
    throw new ApiError(response.status, await response.json().catch(() => foreign))
  }
  return response
}

export async function json<Reply>(method: string, url: string, body?: object): Promise<Reply> {
  return (await send(method, url, body)).json()
}

export async function bytes(url: string): Promise<Uint8Array> {
  return new Uint8Array(await (await send('GET', url)).arrayBuffer())
}
