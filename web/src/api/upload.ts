import { standalone } from './standalone'
import { ApiError, json, refusal, unreachable } from './client'

/** How an upload reports the bytes that it has sent, and how it is called off. */
export type Watch = { onProgress(sent: number): void; signal: AbortSignal }

/** Sends a file straight from the disk. It is not done with fetch, which cannot tell how far an upload has come. */
export function postFile<Reply>(url: string, content: Blob, watch?: Watch): Promise<Reply> {
  if (standalone) return json('POST', url, content)
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest()
    request.open('POST', url)
    request.responseType = 'json'
    request.upload.addEventListener('progress', (event) => watch?.onProgress(event.loaded))
    request.addEventListener('load', () => (request.status < 300 ? resolve(request.response) : reject(refusal(request.status, request.response))))
    request.addEventListener('error', () => reject(unreachable()))
    request.addEventListener('abort', () => reject(new ApiError(0, { code: 'cancelled', message: 'The upload was cancelled.' })))
    watch?.signal.addEventListener('abort', () => request.abort())
    request.send(content)
  })
}
