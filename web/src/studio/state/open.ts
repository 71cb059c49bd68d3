import { ApiError } from '../../api/client'
import { getProject } from '../../api/projects'
import { Core } from '../../core/Core'
import { type Copy, copyOf, dropCopy, isUnreachable } from '../../project/copies'
import { loadSource } from '../../project/files'
import type { Owned } from '../../ui/useOwned'
import { Backups, type Orphan } from './backup'
import { Session } from './Session'

/** Opens a project, with any edits to it that this browser could not save earlier. */
export function openSession(id: string): Owned<Session> {
  const core = Core.take() // first, so that it starts while the files load
  const backups = new Backups(id)
  const value = load(core, id, backups)
  const close = async () => {
    await Promise.allSettled([value.then((session) => session.close())])
    backups.close()
    core.close()
  }
  return { value, close: () => void close() }
}

async function load(core: Core, id: string, backups: Backups): Promise<Session> {
  const found = backups.orphan()
  const [{ project, base }, orphan] = await Promise.all([newest(id, found), found])
  if (orphan) {
    await backups.keep(orphan)
    await orphan.drop()
  }
  keepTheApp()
  return new Session(core, project, orphan ?? { base, source: base }, backups)
}

async function newest(id: string, orphan: Promise<Orphan | undefined>): Promise<Copy> {
  try {
    const [project, base] = await Promise.all([getProject(id), loadSource(id)])
    return { project, base }
  } catch (error) {
    // A deleted project opens only for the sake of edits that were never saved.
    const deleted = error instanceof ApiError && error.status === 404
    if (deleted && !(await orphan)) await dropCopy(id)
    const copy = (deleted || isUnreachable(error)) && (await copyOf(id))
    if (!copy) throw error
    return copy
  }
}

/** Has the browser keep the application's own files. Only a page that is served securely, or from this machine, can. */
function keepTheApp() {
  if (import.meta.env.PROD) void Promise.allSettled([navigator.serviceWorker?.register('service-worker.js')])
}
