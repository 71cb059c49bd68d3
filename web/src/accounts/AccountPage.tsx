import { getSignInOptions } from '../api/accounts'
import { capitalized } from '../ui/format'
import { Heading, Page } from './Page'
import { Refusal } from '../ui/Refusal'
import { useAction } from '../ui/useAction'
import { useLoad } from '../ui/useLoad'
import { PasswordForm } from './PasswordForm'
import { visitProvider } from './provider'
import { useAccount } from './session'
import { Tokens } from './Tokens'

export default function AccountPage() {
  const { user, teams, is } = useAccount()
  return (
    <Page title="Your account" narrow>
      <Heading
        title={user.name}
        beside={<span className="pill tone-neutral">{capitalized(user.role)}</span>}
        note={teams.length > 0 && `In ${new Intl.ListFormat('en').format(teams.map(({ name }) => name))}`}
      />
      {(user.hasPassword || !user.linked || is('administrator')) && (
        <section>
          <h2>Password</h2>
          <div className="panel padded">
            <PasswordForm user={user} />
          </div>
        </section>
      )}
      <Provider />
      <Tokens />
    </Page>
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
