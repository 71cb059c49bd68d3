import { useState } from 'react'
import { Check } from '../accounts/controls'
import { saveEnvironment } from '../api/environments'
import type { Environment, Team } from '../generated/wire'
import { Notice } from '../ui/Notice'
import { Heading } from '../accounts/Page'
import { Choice, Entries, Text } from './controls'
import { EditForm } from './EditForm'

type Props = { initial: Environment; teams: Team[]; taken: string[]; onDone(): void }

export function EnvironmentForm({ initial, teams, taken, onDone }: Props) {
  const [environment, setEnvironment] = useState(initial)
  const change = (part: Partial<Environment>) => setEnvironment((before) => ({ ...before, ...part }))
  const isNew = initial.name === ''
  const names = environment.credentials.map(({ name }) => name).filter(Boolean)
  const save = async () => {
    if (isNew && taken.includes(environment.name)) throw new Error('There is an environment of that name already.')
    await saveEnvironment(environment)
  }
  return (
    <>
      <Heading title={isNew ? 'New environment' : initial.name} />
      <EditForm action="Save" onSave={save} onDone={onDone}>
        <div className="entry">
          {isNew && <Text label="Name" required value={environment.name} onChange={(name) => change({ name })} />}
          <Text label="Description" value={environment.description} onChange={(description) => change({ description })} />
        </div>
        <fieldset className="stack">
          <legend>Teams that may deploy here</legend>
          {teams.map(({ id, name }) => (
            <Check
              key={id}
              label={name}
              value={environment.teams.includes(id)}
              onChange={(on) => change({ teams: on ? [...environment.teams, id] : environment.teams.filter((team) => team !== id) })}
            />
          ))}
        </fieldset>
        <fieldset className="stack">
          <legend>Local processes</legend>
          <Check label="Let scripts, Ansible and OpenTofu run on the server" value={environment.exec} onChange={(exec) => change({ exec })} />
          {environment.exec && environment.server !== undefined && (
            <Text label="The server that runs them" required value={environment.server} onChange={(server) => change({ server })} />
          )}
          <Notice tone="warning">
            This amounts to the server’s own rights. Whoever may deploy here can then read and change all that Libretto can, other teams’ secrets included.
          </Notice>
        </fieldset>

        <Entries title="Credentials" add="Add a credential" items={environment.credentials} blank={{ name: '' }} onChange={(credentials) => change({ credentials })}>
          {(credential, edit) => (
            <>
              <Text label="Credential’s name" required value={credential.name} onChange={(name) => edit({ name })} />
              <Text
                label="Value"
                lines
                hint={initial.credentials.some(({ name }) => name === credential.name) ? 'Unchanged' : 'A private key, a certificate with its key, or Bearer and a token'}
                value={credential.value}
                onChange={(value) => edit({ value })}
              />
              <Check label="Designs may read it" value={credential.shared} onChange={(shared) => edit({ shared })} />
            </>
          )}
        </Entries>
        <Entries title="HTTP hosts" add="Add an HTTP host" items={environment.http} blank={{ host: '' }} onChange={(http) => change({ http })}>
          {(host, edit) => (
            <>
              <Text label="HTTP host" required hint="api.example.com:443" value={host.host} onChange={(text) => edit({ host: text })} />
              <Choice label="Authorization header" options={names} value={host.credential} onChange={(credential) => edit({ credential })} />
              <Choice label="Client certificate" options={names} value={host.certificate} onChange={(certificate) => edit({ certificate })} />
              <Text label="Its CA, as PEM" lines hint="The system’s" value={host.ca} onChange={(ca) => edit({ ca })} />
            </>
          )}
        </Entries>
        <Entries title="SSH hosts" add="Add an SSH host" items={environment.ssh} blank={{ host: '', user: '', hostKey: '', credential: '' }} onChange={(ssh) => change({ ssh })}>
          {(host, edit) => (
            <>
              <Text label="SSH host" required hint="10.0.0.5:22" value={host.host} onChange={(text) => edit({ host: text })} />
              <Text label="User" required value={host.user} onChange={(user) => edit({ user })} />
              <Choice label="Private key" options={names} value={host.credential} onChange={(credential) => edit({ credential })} />
              <Text label="Host key" required hint="ssh-ed25519 AAAA…" value={host.hostKey} onChange={(hostKey) => edit({ hostKey })} />
            </>
          )}
        </Entries>
        <Text label="Trusted signers, as PEM" lines hint="No signature is needed" value={environment.trustedSigners} onChange={(trustedSigners) => change({ trustedSigners })} />
      </EditForm>
    </>
  )
}
