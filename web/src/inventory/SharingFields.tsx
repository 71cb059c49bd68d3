import { Check } from '../accounts/controls'
import type { Sharing } from '../generated/wire'

export const audiences: Record<string, string> = { none: 'Nobody', team: 'This team', all: 'All teams' }

export function SharingFields({ value, onChange }: { value: Sharing; onChange(value: Sharing): void }) {
  return (
    <>
      <label className="field">
        <span className="field-label">Who may borrow it</span>
        <select className="input" value={value.share} onChange={({ target }) => onChange({ ...value, share: target.value })}>
          {Object.entries(audiences).map(([share, words]) => (
            <option key={share} value={share}>
              {words}
            </option>
          ))}
        </select>
        <span className="field-help">A borrower can read its secrets. One that has it already keeps it.</span>
      </label>
      <Check label="Lend it to one deployment at a time" value={value.pool} onChange={(pool) => onChange({ ...value, pool })} />
    </>
  )
}
