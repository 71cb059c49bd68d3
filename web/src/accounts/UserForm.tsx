import { useState } from 'react'
import { changeUser, createUser, getSignInOptions } from '../api/accounts'
import type { Role, Team, UserChange, UserDetails } from '../generated/wire'
import { Confirm } from '../ui/Dialog'
import { capitalized } from '../ui/format'
import { useLoad } from '../ui/useLoad'
import { Check, Line, passwordHelp } from './controls'
import { roles } from './session'

const abilities: Record<Role, string> = {
  user: 'orders services from the catalog, and runs them',
  designer: 'also designs, deploys and publishes them',
  administrator: 'also manages users, environments and plugins',
}

type Props = { user?: UserDetails; teams: Team[]; onSaved(): unknown; onClose(): void }

export function UserForm({ user, teams, onSaved, onClose }: Props) {
  // Only what is touched is sent, so that another administrator's change to the rest stands.
  const [change, setChange] = useState<UserChange>({})
  const provider = useLoad(getSignInOptions).value?.provider
  const edit = (part: UserChange) => setChange({ ...change, ...part })
  const first = (user?.teams ?? (teams.length === 1 ? teams : [])).map(({ id }) => id)
  const { name = '', email = '', role = 'user', disabled = false, teams: chosen } = { ...user, teams: first, ...change }
  const save = () => (user ? changeUser(user.id, change) : createUser({ name, email, role, teams: chosen, password: change.password }))
  return (
    <Confirm title={user ? `Edit ${user.name}` : 'New user'} action={user ? 'Save' : 'Add user'} onConfirm={() => save().then(onSaved)} onClose={onClose}>
      <Line label="Name" name="name" required value={name} onChange={({ target }) => edit({ name: target.value })} />
      <Line
        label="Email"
        name="email"
        type="email"
        help={provider ? `Optional. With no password, whoever signs in with this address at ${provider} gets the account.` : 'Optional. Libretto sends no mail.'}
        value={email}
        onChange={({ target }) => edit({ email: target.value })}
      />
      <Line
        label={user ? 'New password' : 'Password'}
        name="password"
        type="password"
        autoComplete="new-password"
        required={!user && !provider}
        help={`${user ? 'Setting one ends their sessions and revokes their tokens.' : passwordHelp} They must change it when they sign in.`}
        value={change.password ?? ''}
        onChange={({ target }) => edit({ password: target.value || undefined })}
      />
      <fieldset className="options">
        <legend className="field-label">Role</legend>
        {roles.map((option) => (
          <label key={option} className="check">
            <input type="radio" name="role" checked={role === option} onChange={() => edit({ role: option })} />
            <span>
              {capitalized(option)} <span className="muted">{abilities[option]}</span>
            </span>
          </label>
        ))}
      </fieldset>
      <fieldset className="options">
        <legend className="field-label">Teams</legend>
        {teams.map((team) => (
          <Check key={team.id} label={team.name} value={chosen.includes(team.id)} onChange={(on) => edit({ teams: on ? [...chosen, team.id] : chosen.filter((id) => id !== team.id) })} />
        ))}
      </fieldset>
      {user && (
        <fieldset className="options">
          <legend className="field-label">Access</legend>
          <Check label="Disabled: cannot sign in, and loses all sessions and tokens" value={disabled} onChange={(on) => edit({ disabled: on })} />
          {user.linked && <Check label="Linked to the identity provider" value={!change.unlink} onChange={(on) => edit({ unlink: !on })} />}
        </fieldset>
      )}
    </Confirm>
  )
}
