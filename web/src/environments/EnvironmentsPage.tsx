import { Pencil, Plus, ShieldCheck, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { getSession, listTeams } from '../api/accounts'
import { deleteEnvironment, listEnvironments } from '../api/environments'
import type { Environment, Team } from '../generated/wire'
import { Confirm } from '../ui/Dialog'
import { Empty } from '../ui/Empty'
import { someOf } from '../ui/format'
import { IconButton } from '../ui/IconButton'
import { Loaded } from '../ui/Loaded'
import { RowText } from '../ui/RowText'
import { Heading, Page } from '../accounts/Page'
import { useLoad } from '../ui/useLoad'
import { EnvironmentForm } from './EnvironmentForm'
import { Plugins } from './Plugins'
import './environments.css'

async function fetchAll() {
  const [{ user, teams }, { items }] = await Promise.all([getSession(), listEnvironments()])
  const administers = user.role === 'administrator'
  return { environments: items, administers, teams: administers ? (await listTeams()).items : teams }
}

const blank = (teams: Team[]): Environment => ({
  name: '',
  description: '',
  teams: teams.slice(0, 1).map(({ id }) => id),
  exec: false,
  http: [],
  ssh: [],
  credentials: [],
})

export default function EnvironmentsPage() {
  const load = useLoad(fetchAll)
  const [edited, setEdited] = useState<Environment>()
  const [doomed, setDoomed] = useState<string>()
  const closeForm = () => {
    setEdited(undefined)
    load.reload()
  }
  return (
    <Page title="Environments">
      <Loaded load={load}>
        {({ environments, administers, teams }) =>
          edited ? (
            <EnvironmentForm initial={edited} teams={teams} taken={environments.map(({ name }) => name)} onDone={closeForm} />
          ) : (
            <>
              <Heading title="Environments" note="An environment lets some teams’ deployments run programs, reach hosts and use credentials.">
                {administers && (
                  <button className="button primary" onClick={() => setEdited(blank(teams))}>
                    <Plus /> New environment
                  </button>
                )}
              </Heading>
              {environments.length === 0 ? (
                <div className="panel">
                  <Empty icon={ShieldCheck} title="There is no environment">
                    Without one, a deployment can reach no host and no credential.
                  </Empty>
                </div>
              ) : (
                <ul className="panel rows" aria-label="Environments">
                  {environments.map((environment) => (
                    <li key={environment.name}>
                      <Summary environment={environment} teams={teams} />
                      {administers && <IconButton icon={Pencil} label={`Edit ${environment.name}`} onClick={() => setEdited(environment)} />}
                      {administers && <IconButton icon={Trash2} label={`Remove ${environment.name}`} onClick={() => setDoomed(environment.name)} />}
                    </li>
                  ))}
                </ul>
              )}
              <Plugins administers={administers} />
            </>
          )
        }
      </Loaded>
      {doomed && (
        <Confirm title={`Remove ${doomed}?`} action="Remove" danger onClose={() => setDoomed(undefined)} onConfirm={() => deleteEnvironment(doomed).then(load.reload)}>
          <p>Its credentials are deleted with it.</p>
        </Confirm>
      )}
    </Page>
  )
}

function Summary({ environment, teams }: { environment: Environment; teams: Team[] }) {
  const { name, description, exec, http, ssh, credentials } = environment
  const audience = `For ${someOf(teams.filter(({ id }) => environment.teams.includes(id)).map((team) => team.name)) || 'no team'}`
  const grants = [
    ...http.map(({ host }) => `HTTP ${host}`),
    ...ssh.map(({ user, host }) => `SSH ${user}@${host}`),
    ...credentials.filter(({ shared }) => shared).map((credential) => `Credential ${credential.name}`),
  ]
  return (
    <RowText name={name} note={[description, audience].filter(Boolean).join(' · ')}>
      {exec && <span className="pill tone-warning">The server’s own rights</span>}
      {[...new Set(grants)].map((grant) => (
        <span key={grant} className="pill tone-neutral">
          {grant}
        </span>
      ))}
    </RowText>
  )
}
