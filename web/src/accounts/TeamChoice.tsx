import { Notice } from '../ui/Notice'
import { standalone } from '../api/standalone'
import { chooseTeam, useAccount } from './session'

/** Lets someone in several teams choose which one a new thing belongs to. */
export function TeamChoice() {
  const { teams, team } = useAccount()
  if (teams.length < 2) return null
  return (
    <select className="input team-choice" aria-label="The team for what you create" value={team?.id} onChange={({ target }) => chooseTeam(target.value)}>
      {teams.map(({ id, name }) => (
        <option key={id} value={id}>
          Create in {name}
        </option>
      ))}
    </select>
  )
}

/** Names the team of a thing, for someone in several. */
export function TeamTag({ id }: { id: string }) {
  const { teams } = useAccount()
  return teams.length > 1 && <span className="tag">{teams.find((team) => team.id === id)?.name}</span>
}

export function NoTeamNotice() {
  const { teams } = useAccount()
  return !standalone && teams.length === 0 && <Notice tone="warning">You are in no team yet, so you cannot order or create anything. An administrator can add you to one.</Notice>
}
