// A visit to the identity provider. Its secret waits in this tab's storage, which no other site or port can read.

import { linkAtProvider, linkIdentity, signInAtProvider, startSession } from '../api/accounts'

type Purpose = 'sign-in' | 'link'
type Visit = { purpose: Purpose; secret: string; page: string }

export async function visitProvider(purpose: Purpose) {
  const { url, secret } = await (purpose === 'link' ? linkAtProvider() : signInAtProvider())
  sessionStorage.visit = JSON.stringify({ purpose, secret, page: location.hash } satisfies Visit)
  location.assign(url)
}

/** Finishes the visit that the browser has come back from, if any, and returns to the page that it left. */
export async function finishVisit() {
  const answer = new URLSearchParams(location.search)
  const [state, code, refusal] = [answer.get('state'), answer.get('code'), answer.get('error')]
  if (!state || !(code || refusal)) return
  const visit: Visit | undefined = sessionStorage.visit && JSON.parse(sessionStorage.visit)
  sessionStorage.removeItem('visit')
  history.replaceState(null, '', location.pathname + (visit?.page ?? ''))
  if (!visit) throw new Error('That sign-in was not begun in this tab. Try again.')
  if (!code) throw new Error(`The identity provider has refused: ${answer.get('error_description') ?? refusal}`)
  const provider = { secret: visit.secret, state, code }
  await (visit.purpose === 'link' ? linkIdentity(provider) : startSession({ provider }))
}
