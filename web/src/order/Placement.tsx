import { useState } from 'react'
import { EnvironmentChoice, useEnvironments } from '../environments/EnvironmentChoice'
import { FormRow } from '../fields/FormRow'
import type { Field, Objection } from '../generated/core'
import type { Team } from '../generated/wire'

const nameField: Field = { name: '', label: 'Name', description: 'How you will find it again among your services.', type: 'string', control: 'text', required: true }

const suggestedName = (title: string) => title.toLowerCase().match(/[a-z0-9]+/g)?.join('-').slice(0, 64) ?? 'service'

/** What a new deployment is called, whose it is and where it goes. */
export function usePlace(title: string, team?: string) {
  const [typed, setTyped] = useState({ name: suggestedName(title), environment: '', team })
  const environments = useEnvironments(typed.team)
  return { typed, setTyped, environments, chosen: { ...typed, name: typed.name.trim() } }
}

type Props = { place: ReturnType<typeof usePlace>; objections: Objection[]; teams?: Team[] }

export function Placement({ place: { typed, setTyped, environments }, objections, teams = [] }: Props) {
  return (
    <div className="inputs">
      <FormRow field={nameField} value={{ text: typed.name }} objections={objections} onChange={(draft) => setTyped((now) => ({ ...now, name: draft?.text ?? '' }))} />
      {teams.length > 1 && (
        <label className="field">
          <span className="field-label">Team</span>
          <span className="field-help">Its members can see it and change it.</span>
          <select className="input" value={typed.team} onChange={({ target }) => setTyped({ ...typed, team: target.value, environment: '' })}>
            {teams.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <EnvironmentChoice offered={environments} value={typed.environment} onChange={(environment) => setTyped({ ...typed, environment })} />
    </div>
  )
}
