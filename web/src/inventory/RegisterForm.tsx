import { useState } from 'react'
import { Check } from '../accounts/controls'
import { registerResource } from '../api/inventory'
import { Entries, Text } from '../environments/controls'
import { EditForm } from '../environments/EditForm'
import type { Sharing } from '../generated/wire'
import { Heading } from '../accounts/Page'
import { type Described, type Entry, registrationOf } from './registration'
import { SharingFields } from './SharingFields'

const blank: Described = { name: '', types: '', entries: [] }
const blankEntry: Entry = { name: '', text: '', isJSON: false, isAttribute: false, isSecret: false }

function Description({ what, value, edit }: { what: string; value: Described; edit(part: Partial<Described>): void }) {
  return (
    <div className="stack described">
      <div className="entry">
        <Text label={`${what}’s name`} required value={value.name} onChange={(name) => edit({ name })} />
        <Text label={`${what}’s types`} required hint="Database, Root" value={value.types} onChange={(types) => edit({ types })} />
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
  const save = async () => registerResource({ ...registrationOf(resource, capabilities), ...sharing, team })
  return (
    <>
      <Heading title="Register a resource" note="Something that exists already. Deployments can borrow it, and Libretto never changes it. Name its type first, then the types that this derives from." />
      <EditForm action="Register" onSave={save} onDone={onDone}>
        <Description what="Resource" value={resource} edit={(part) => setResource({ ...resource, ...part })} />
        <Entries title="Capabilities" add="Add a capability" items={capabilities} blank={blank} onChange={setCapabilities}>
          {(capability, edit) => <Description what="Capability" value={capability} edit={edit} />}
        </Entries>
        <SharingFields value={sharing} onChange={setSharing} />
      </EditForm>
    </>
  )
}
