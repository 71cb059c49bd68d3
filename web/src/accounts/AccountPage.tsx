import { changePassword, getSignInOptions } from '../api/accounts'
import { capitalized } from '../ui/format'
import { Heading, Page } from '../ui/Page'
import { Refusal } from '../ui/Refusal'
import { inform } from '../ui/Toasts'
import { useAction } from '../ui/useAction'
import { useLoad } from '../ui/useLoad'
import { Line, passwordHelp, submitted } from './controls'
import { visitProvider } from './provider'
import { refreshSession, useAccount } from './session'
import { Tokens } from './Tokens'

export default function AccountPage() {
  const { user, teams } = useAccount()
  return (
    <Page title="Your account" narrow>
      <Heading
        title={user.name}
        beside={<span className="pill tone-neutral">{capitalized(user.role)}</span>}
        note={teams.length > 0 && `In ${new Intl.ListFormat('en').format(teams.map(({ name }) => name))}`}
      />
      <Password />
      <Provider />
      <Tokens />
    </Page>
  )
}

function Password() {
  const { user } = useAccount()
  const { run, busy, error } = useAction()
  return (
    <section>
      <h2>Password</h2>
      <form
        className="panel padded stack"
        onSubmit={(event) => {
          const [form, field] = [event.currentTarget, submitted(event)]
          run(async () => {
            if (field('password') !== field('again')) throw new Error('The two new passwords differ.')
            await changePassword({ current: field('current'), password: field('password') })
            form.reset()
            await refreshSession()
            inform('Your password is set, and your other sessions have ended.')
          })
        }}
      >
        <input hidden readOnly autoComplete="username" value={user.name} />
        {user.hasPassword && <Line label="Current password" name="current" type="password" autoComplete="current-password" required />}
        <Line label="New password" name="password" type="password" autoComplete="new-password" help={passwordHelp} required />
        <Line label="New password again" name="again" type="password" autoComplete="new-password" required />
        <Refusal error={error} />
        <div className="actions">
          <button className="button primary" disabled={busy}>
            {user.hasPassword ? 'Change password' : 'Set a password'}
          </button>
        </div>
      </form>
    </section>
  )
}

function Provider() {
  const { user } = useAccount()
  const provider = useLoad(getSignInOptions).value?.provider
  const { run, busy, error } = useAction()
  if (!provider) return null
  return (
    <section>
      <h2>Single sign-on</h2>
      <div className="panel padded section-head">
        <p className="spacer">{user.linked ? `You can sign in with ${provider}.` : `Link this account to sign in with ${provider}.`}</p>
        <button className="button" hidden={user.linked} disabled={busy} onClick={() => run(() => visitProvider('link'))}>
          Link
        </button>
      </div>
      <Refusal error={error} />
    </section>
  )
}
