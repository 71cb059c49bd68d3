import { Pencil, Plus, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { createTeam, deleteTeam, listTeams, renameTeam } from '../api/accounts'
import type { Team } from '../generated/wire'
import { Confirm, Prompt } from '../ui/Dialog'
import { plural } from '../ui/format'
import { IconButton } from '../ui/IconButton'
import { Loaded } from '../ui/Loaded'
import { RowText } from '../ui/RowText'
import { useLoad } from '../ui/useLoad'
import { refreshSession } from './session'

export function TeamList() {
  const load = useLoad(listTeams)
  const [adding, setAdding] = useState(false)
  const [renamed, setRenamed] = useState<Team>()
  const [doomed, setDoomed] = useState<Team>()
  const onChanged = () => refreshSession().then(load.reload)
  return (
    <section>
      <div className="filters">
        <p className="muted spacer">To add someone to a team, edit them under Users.</p>
        <button className="button primary" onClick={() => setAdding(true)}>
          <Plus /> New team
        </button>
      </div>
      <Loaded load={load}>
        {({ items }) => (
          <ul className="panel rows" aria-label="Teams">
            {items.map((team) => (
              <li key={team.id}>
                <RowText name={team.name} note={[plural(team.members, 'member'), plural(team.projects, 'project'), plural(team.deployments, 'deployment')].join(' · ')} />
                <IconButton icon={Pencil} label={`Rename ${team.name}`} onClick={() => setRenamed(team)} />
                <IconButton icon={Trash2} label={`Delete ${team.name}`} onClick={() => setDoomed(team)} />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {adding && <Prompt title="New team" label="Name" action="Add team" onSubmit={(name) => createTeam(name).then(onChanged)} onClose={() => setAdding(false)} />}
      {renamed && (
        <Prompt title={`Rename ${renamed.name}`} label="Name" action="Rename" initial={renamed.name} onSubmit={(name) => renameTeam(renamed.id, name).then(onChanged)} onClose={() => setRenamed(undefined)} />
      )}
      {doomed && (
        <Confirm title={`Delete ${doomed.name}?`} action="Delete team" danger onConfirm={() => deleteTeam(doomed.id).then(onChanged)} onClose={() => setDoomed(undefined)}>
          <p className="muted">Only a team that owns nothing can be deleted. Its members keep their accounts.</p>
        </Confirm>
      )}
    </section>
  )
}
