import { useState } from 'react'
import { getSignInOptions, startSession } from '../api/accounts'
import { Dialog } from '../ui/Dialog'
import { Logo } from './Page'
import { Refusal } from '../ui/Refusal'
import { report } from '../ui/Toasts'
import { useAction } from '../ui/useAction'
import { useLoad } from '../ui/useLoad'
import { Line, submitted } from './controls'
import { PasswordForm } from './PasswordForm'
import { visitProvider } from './provider'
import { refreshSession, signOut, useSession } from './session'

export function SignInPage({ failure }: { failure: unknown }) {
  const isChoosing = useSession((state) => state.choosing !== undefined)
  return (
    <main className="sign-in">
      <title>Sign in · Libretto</title>
      <h1>
        <Logo /> Sign in to Libretto
      </h1>
      <div className="panel padded">
        <SignInForm failure={failure} />
      </div>
      <p className="muted" hidden={isChoosing}>
        No password? An administrator can set one. If you run this server, open the address that <code>libretto serve</code> or{' '}
        <code>libretto recover</code> prints.
      </p>
    </main>
  )
}

/** Asks over the page that was open. It can be put aside, to download work that is not saved. */
export function SignInAgain({ name }: { name: string }) {
  const [open, setOpen] = useState(true)
  return open ? (
    <Dialog title="Your session has ended" onClose={() => setOpen(false)}>
      <SignInForm name={name} />
    </Dialog>
  ) : (
    <button className="button primary sign-in-again" onClick={() => setOpen(true)}>
      Sign in again
    </button>
  )
}

function SignInForm({ name, failure }: { name?: string; failure?: unknown }) {
  const provider = useLoad(getSignInOptions).value?.provider
  const { run, busy, error } = useAction()
  const choosing = useSession((state) => state.choosing)
  const [typed, setTyped] = useState<string>()
  if (choosing) {
    return (
      <div className="stack">
        <p>An administrator has set your password, {choosing.name}. Choose your own to go on.</p>
        <PasswordForm user={choosing} current={typed}>
          <button type="button" className="button" onClick={() => signOut().catch(report)}>
            Sign out
          </button>
        </PasswordForm>
      </div>
    )
  }
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        const field = submitted(event)
        run(async () => {
          await startSession({ name: field('name'), password: field('password') })
          setTyped(field('password'))
          await refreshSession()
        })
      }}
    >
      {provider && (
        <>
          <button type="button" className="button primary tall" disabled={busy} onClick={() => run(() => visitProvider('sign-in'))}>
            Sign in with {provider}
          </button>
          <p className="or">or with a password</p>
        </>
      )}
      <Line label="Name" name="name" autoComplete="username" defaultValue={name} required />
      <Line label="Password" name="password" type="password" autoComplete="current-password" required />
      <Refusal error={busy ? undefined : (error ?? failure)} />
      <button className={provider ? 'button tall' : 'button primary tall'} disabled={busy}>
        Sign in
      </button>
    </form>
  )
}
