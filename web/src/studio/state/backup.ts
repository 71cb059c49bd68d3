import { createStore, del, entries, set } from 'idb-keyval'
import type { Patch } from '../../project/files'

/** Edits that the server has not acknowledged, kept in the browser so that they outlast the tab. */
export type Backup = { project: string; base: number; patch: Patch; entry: string; others: string[] }

const store = createStore('libretto', 'unsaved')

/** Each opening of a project has a key of its own, so that two tabs never overwrite each other's backup. */
export const newBackupKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-')

export const keepBackup = (key: string, backup: Backup) => set(key, backup, store)

export const dropBackup = (key: string) => del(key, store)

/** Finds edits to a project that were left unsaved, and moves them to the given key. */
export async function adoptBackup(project: string, key: string): Promise<Backup | undefined> {
  const found = (await entries<string, Backup>(store)).find(([, backup]) => backup.project === project)
  if (!found) return undefined
  await keepBackup(key, found[1])
  await dropBackup(found[0])
  return found[1]
}
