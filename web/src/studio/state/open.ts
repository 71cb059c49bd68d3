import { getProject } from '../../api/projects'
import { Core } from '../../core/Core'
import { loadSource, patched } from '../../project/files'
import type { Owned } from '../../ui/useOwned'
import { adoptBackup, newBackupKey } from './backup'
import { Session } from './Session'

/** Opens a project, with any edits to it that this browser could not save earlier. */
export function openSession(id: string): Owned<Session> {
  const core = new Core() // first, so that it starts while the files load
  const value = load(core, id)
  const close = () => void Promise.allSettled([value.then((session) => session.close())]).then(() => core.close())
  return { value, close }
}

async function load(core: Core, id: string): Promise<Session> {
  const key = newBackupKey()
  const [project, backup] = await Promise.all([getProject(id), adoptBackup(id, key)])
  const base = await loadSource(id, backup?.base)
  const source = backup ? { entry: backup.entry, others: backup.others, files: patched(base.files, backup.patch) } : base
  return new Session(core, project, base, source, key)
}
