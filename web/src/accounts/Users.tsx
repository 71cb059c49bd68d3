import { Pencil, Plus, SearchX, Trash2 } from 'lucide-react'
import { useCallback, useState } from 'react'
import { deleteUser, listTeams, listUsers } from '../api/accounts'
import type { UserDetails } from '../generated/wire'
import { Confirm } from '../ui/Dialog'
import { Empty } from '../ui/Empty'
import { ago, capitalized } from '../ui/format'
import { IconButton } from '../ui/IconButton'
import { Loaded } from '../ui/Loaded'
import { PagedList } from '../ui/PagedList'
import { RowText } from '../ui/RowText'
import { useLoad } from '../ui/useLoad'
import { Search } from './controls'
import { refreshSession } from './session'
import { UserForm } from './UserForm'

export function Users() {
  const [search, setSearch] = useState('')
  const [team, setTeam] = useState('')
  const fetchPage = useCallback((after?: string) => listUsers({ search, team }, after), [search, team])
  const load = useLoad(fetchPage)
  const teams = useLoad(listTeams).value?.items
  const [edited, setEdited] = useState<UserDetails | 'new'>()
  const [doomed, setDoomed] = useState<UserDetails>()
  // The change may be to one's own account.
  const onChanged = () => refreshSession().then(load.reload)
  return (
    <section>
      <div className="filters">
        <Search label="Search by name or email" onChange={setSearch} />
        <select className="input" aria-label="Team" value={team} onChange={({ target }) => setTeam(target.value)}>
          <option value="">All teams</option>
          {teams?.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        <button className="button primary" onClick={() => setEdited('new')}>
          <Plus /> New user
        </button>
      </div>
      <Loaded load={load}>
        {(users) =>
          users.items.length === 0 ? (
            <Empty icon={SearchX} title="Nobody matches" />
          ) : (
            <PagedList label="Users" first={users} fetchPage={fetchPage}>
              {(user) => (
                <>
                  <Summary user={user} />
                  <IconButton icon={Pencil} label={`Edit ${user.name}`} onClick={() => setEdited(user)} />
                  <IconButton icon={Trash2} label={`Delete ${user.name}`} onClick={() => setDoomed(user)} />
                </>
              )}
            </PagedList>
          )
        }
      </Loaded>
      {edited && teams && <UserForm user={edited === 'new' ? undefined : edited} teams={teams} onSaved={onChanged} onClose={() => setEdited(undefined)} />}
      {doomed && (
        <Confirm title={`Delete ${doomed.name}?`} action="Delete user" danger onConfirm={() => deleteUser(doomed.id).then(onChanged)} onClose={() => setDoomed(undefined)}>
          <p className="muted">Their sessions and tokens end. What they made stays with its team. To keep the account, disable it instead.</p>
        </Confirm>
      )}
    </section>
  )
}

function Summary({ user }: { user: UserDetails }) {
  const facts = [user.email, user.teams.map(({ name }) => name).join(', ') || 'No team', user.signedInAt ? `signed in ${ago(user.signedInAt)}` : 'never signed in']
  return (
    <RowText name={user.name} note={facts.filter(Boolean).join(' · ')}>
      <span className={user.role === 'administrator' ? 'pill tone-accent' : 'pill tone-neutral'}>{capitalized(user.role)}</span>
      {user.disabled && <span className="pill tone-error">Disabled</span>}
    </RowText>
  )
}
