import type { ReactNode } from 'react'
import { changePassword } from '../api/accounts'
import type { User } from '../generated/wire'
import { Refusal } from '../ui/Refusal'
import { inform } from '../ui/Toasts'
import { useAction } from '../ui/useAction'
import { Line, passwordHelp, submitted } from './controls'
import { refreshSession } from './session'

/** Sets one's own password. It asks for the `current` one unless that was just typed. Its children are further buttons. */
export function PasswordForm({ user, current, children }: { user: User; current?: string; children?: ReactNode }) {
  const { run, busy, error } = useAction()
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        const [form, field] = [event.currentTarget, submitted(event)]
        run(async () => {
          if (field('password') !== field('again')) throw new Error('The two new passwords differ.')
          await changePassword({ current: current ?? field('current'), password: field('password') })
          form.reset()
          await refreshSession()
          inform('Your password is set, and your other sessions have ended.')
        })
      }}
    >
      <input hidden readOnly autoComplete="username" value={user.name} />
      {user.hasPassword && !current && <Line label="Current password" name="current" type="password" autoComplete="current-password" required />}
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
