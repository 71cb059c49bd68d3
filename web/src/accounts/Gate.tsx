import { Fragment, type ReactNode } from 'react'
import { startSession } from '../api/accounts'
import { standalone } from '../api/standalone'
import { Failure, Loading } from '../ui/Loaded'
import { report } from '../ui/Toasts'
import { finishVisit } from './provider'
import { refreshSession, useSession } from './session'
import { SignInAgain, SignInPage } from './SignIn'
import './accounts.css'

let visitFailure: unknown

/** The address that the server prints leads here, so that the session is tied to this browser from its start. */
async function followLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get('signin')
  if (!token) return
  history.replaceState(null, '', location.pathname)
  await startSession({ token })
}

async function start() {
  await Promise.all([followLink(), finishVisit()]).catch((error) => (visitFailure = error))
  await refreshSession()
  if (visitFailure && useSession.getState().session) report(visitFailure)
}

if (!standalone) {
  void start()
  // An administrator may have changed the account meanwhile, or another tab may have signed in or out.
  document.addEventListener('visibilitychange', () => document.hidden || refreshSession())
}

/** Shows the pages once it is known who is signed in. They stay when a session ends, so that no work is lost. */
export function Gate({ children }: { children: ReactNode }) {
  const { session, ended, error } = useSession()
  if (session) {
    return (
      <>
        <Fragment key={session.user.id}>{children}</Fragment>
        {ended && <SignInAgain name={session.user.name} />}
      </>
    )
  }
  if (ended) return <SignInPage failure={visitFailure} />
  return error ? <Failure error={error} retry={refreshSession} /> : <Loading />
}
