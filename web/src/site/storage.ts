import { createStore, del, delMany, get, keys, set, update, values } from 'idb-keyval'
import { ApiError } from '../api/client'
import type { Project, Revision } from '../generated/wire'

export type StoredFile = { path: string; digest: string; size: number; executable: boolean }

export type StoredTree = { entry: string; others: string[]; meta: string; files: StoredFile[] }

/** A project's one changing record. Trees and contents are written first, under new names, and never change. */
export type Head = Project & { revisions: (Revision & { tree: string })[]; released: number[] }

const heads = createStore('libretto-site-projects', 'projects')
const parts = createStore('libretto-site-parts', 'parts')

export const newName = () => crypto.getRandomValues(new Uint32Array(3)).join('-')

export const refuse = (status: number, code: string, message: string) => new ApiError(status, { code, message })

function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw refuse(404, 'not-found', `There is no such ${what}.`)
  return value
}

export const allHeads = () => values<Head>(heads)

export const headOf = async (id: string) => found(await get<Head>(id, heads), 'project')

export const addHead = (head: Head) => set(head.id, head, heads)

/** Changes a project in one transaction, which is what keeps two tabs from overwriting each other. */
export const changeHead = (id: string, change: (head: Head) => Head) => update<Head>(id, (head) => change(found(head, 'project')), heads)

export async function addPart(id: string, part: StoredTree | Blob): Promise<string> {
  const name = newName()
  await set([id, name], part, parts)
  return name
}

export const contentNamed = async (id: string, name: string) => found(await get<Blob>([id, name], parts), 'file')

export async function treeOf(head: Head, revision = head.revision): Promise<StoredTree> {
  return found(await get<StoredTree>([head.id, found(head.revisions[revision - 1], 'revision').tree], parts), 'revision')
}

export async function remove(id: string) {
  await del(id, heads)
  await delMany((await keys<string[]>(parts)).filter(([owner]) => owner === id), parts)
}
