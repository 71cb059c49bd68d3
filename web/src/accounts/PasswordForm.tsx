import type { ReactNode } from 'react'
import { changePassword } from '../api/accounts'
import type { User } from '../generated/wire'
import { Refusal } from '../ui/Refusal'
import { inform } from '../ui/Toasts'
import { useAction } from '../ui/useAction'
import { Line, passwordHelp, submitted } from './controls'
import { refreshSession } from './session'

/** Sets one's own password. Its children are further buttons. */
export function PasswordForm({ user, children }: { user: User; children?: ReactNode }) {
  const { run, busy, error } = useAction()
  return (
    <form
      className="stack"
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
        {children}
        <button className="button primary" disabled={busy}>
          {user.hasPassword ? 'Change password' : 'Set a password'}
        </button>
      </div>
    </form>
  )
}
