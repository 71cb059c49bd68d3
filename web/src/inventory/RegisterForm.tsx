import { type SubmitEvent, useState } from 'react'
import { registerResource } from '../api/inventory'
import { Check, Entries, Text } from '../environments/controls'
import type { Sharing } from '../generated/wire'
import { Heading } from '../accounts/Page'
import { Refusal } from '../ui/Refusal'
import { useAction } from '../ui/useAction'
import { type Described, type Entry, registrationOf } from './registration'
import { SharingFields } from './SharingFields'

const blank: Described = { name: '', types: '', entries: [] }
const blankEntry: Entry = { name: '', text: '', isJSON: false, isAttribute: false, isSecret: false }

function Description({ what, value, edit }: { what: string; value: Described; edit(part: Partial<Described>): void }) {
  return (
    <div className="stack described">
      <div className="entry">
        <Text label={`${what}’s name`} required value={value.name} onChange={(name) => edit({ name })} />
        <Text label={`${what}’s types`} required hint="Its type, then the ancestors of that" value={value.types} onChange={(types) => edit({ types })} />
      </div>
      <Entries title={`${what}’s values`} add="Add a value" items={value.entries} blank={blankEntry} onChange={(entries) => edit({ entries })}>
        {(entry, editEntry) => (
          <>
            <Text label="Name" required value={entry.name} onChange={(name) => editEntry({ name })} />
            <Text label="Value" lines value={entry.text} onChange={(text) => editEntry({ text })} />
            <Check label="Number or JSON" value={entry.isJSON} onChange={(isJSON) => editEntry({ isJSON })} />
            <Check label="Attribute" value={entry.isAttribute} onChange={(isAttribute) => editEntry({ isAttribute })} />
            <Check label="Secret" value={entry.isSecret} onChange={(isSecret) => editEntry({ isSecret })} />
          </>
        )}
      </Entries>
    </div>
  )
}

export function RegisterForm({ team, onDone }: { team: string; onDone(): void }) {
  const [resource, setResource] = useState(blank)
  const [capabilities, setCapabilities] = useState<Described[]>([])
  const [sharing, setSharing] = useState<Sharing>({ share: 'team', pool: false })
  const { run, busy, error } = useAction()
  const submit = (event: SubmitEvent) => {
    event.preventDefault()
    run(async () => {
      await registerResource({ ...registrationOf(resource, capabilities), ...sharing, team })
      onDone()
    })
  }
  return (
    <>
      <Heading title="Register a resource" note="Something that exists already. Deployments can use it, and Libretto never changes it." />
      <form className="panel padded stack roomy environment" onSubmit={submit}>
        <Description what="Resource" value={resource} edit={(part) => setResource({ ...resource, ...part })} />
        <Entries title="Capabilities" add="Add a capability" items={capabilities} blank={blank} onChange={setCapabilities}>
          {(capability, edit) => <Description what="Capability" value={capability} edit={edit} />}
        </Entries>
        <SharingFields value={sharing} onChange={setSharing} />
        <Refusal error={error} />
        <div className="actions">
          <button type="button" className="button" onClick={onDone}>
            Cancel
          </button>
          <button className="button primary" disabled={busy}>
            Register
          </button>
        </div>
      </form>
    </>
  )
}
