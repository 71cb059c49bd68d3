import { listEnvironments } from '../api/environments'
import { standalone } from '../api/standalone'
import { useLoad } from '../ui/useLoad'
import { Choice } from './controls'

const fetchNames = async () => (standalone ? [] : (await listEnvironments()).items.map(({ name }) => name))

/** Asks where to deploy. It shows nothing if there is no environment to choose. */
export function EnvironmentChoice({ value, onChange }: { value: string; onChange(name: string): void }) {
  const names = useLoad(fetchNames).value ?? []
  return names.length > 0 && <Choice label="Environment" options={names} value={value} onChange={onChange} />
}
