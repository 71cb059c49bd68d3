import { listEnvironments } from '../api/environments'
import { standalone } from '../api/standalone'
import type { Environment } from '../generated/wire'
import { useLoad } from '../ui/useLoad'

const fetchAll = async () => (standalone ? [] : (await listEnvironments()).items)

/** Gives those in which a team may deploy. */
export const useEnvironments = (team?: string) => useLoad(fetchAll).value?.filter(({ teams }) => team && teams.includes(team)) ?? []

/** Asks where to deploy. It shows nothing if there is no environment to choose. */
export function EnvironmentChoice({ offered, value, onChange }: { offered: Environment[]; value: string; onChange(name: string): void }) {
  if (offered.length === 0) return null
  return (
    <label className="field">
      <span className="field-label">Environment</span>
      <span className="field-help">Where it runs, and what it may use there. Once chosen, it stays.</span>
      <select className="input" aria-label="Environment" value={value} onChange={({ target }) => onChange(target.value)}>
        <option value="">None</option>
        {offered.map(({ name, description }) => (
          <option key={name} value={name}>
            {description ? `${name}: ${description}` : name}
          </option>
        ))}
      </select>
    </label>
  )
}
