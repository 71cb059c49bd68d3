// What this browser keeps of the projects that it has opened, so that work goes on while the server is down.

import { clear, createStore, del, delMany, get, keys, set, values } from 'idb-keyval'
import { ApiError, bytes, send } from '../api/client'
import { fetchImport, fileAddress, type Import } from '../api/projects'
import type { Project } from '../generated/wire'
import { standalone } from '../api/standalone'
import { fileSize } from '../ui/format'
import { bytesOf, encode } from './encoding'
import type { ProjectFile, SourceRevision } from './files'

export type Copy = { project: Project; base: SourceRevision }

const copies = createStore('libretto-copies', 'projects')

/** Binary files by their digest, and imports by their URL. */
const contents = createStore('libretto-contents', 'contents')
type ContentKey = [project: string, kind: 'file' | 'import', name: string]

/** How many bytes of a project's binary files are kept. */
const keptSize = 64 << 20

/** Tells a server that is down, or a proxy that says so, from one that refuses. */
export const isUnreachable = (error: unknown) => error instanceof ApiError && (error.code === 'unreachable' || [502, 503, 504].includes(error.status))

export const copyOf = (project: string) => get<Copy>(project, copies)

export const keptProjects = async () => (await values<Copy>(copies)).map(({ project }) => project)

const contentKeys = async (project: string) => (await keys<ContentKey>(contents)).filter(([owner]) => owner === project)

export async function keepCopy(copy: Copy) {
  if (standalone) return // there the project itself lies in the browser
  const { project, base } = copy
  await set(project.id, copy, copies)
  const kept = new Set((await contentKeys(project.id)).flatMap(([, kind, name]) => (kind === 'file' ? [name] : [])))
  const unused = new Set(kept)
  let room = keptSize
  for (const [path, file] of base.files) {
    if (file.text !== undefined || file.size > room) continue
    room -= file.size
    unused.delete(file.digest)
    if (!kept.has(file.digest)) await set([project.id, 'file', file.digest], await bytes(fileAddress(project.id, path, base.revision)), contents)
  }
  await delMany([...unused].map((digest) => [project.id, 'file', digest]), contents)
}

export async function dropCopy(project: string) {
  await del(project, copies)
  await delMany(await contentKeys(project), contents)
}

export const dropAllCopies = () => Promise.all([clear(copies), clear(contents)])

/** Gives the exact bytes of a file. */
export async function contentOf(project: string, path: string, file: ProjectFile): Promise<Uint8Array> {
  if (file.text !== undefined) return bytesOf(encode(file))
  const kept = await get<Uint8Array>([project, 'file', file.digest], contents)
  if (kept) return kept
  const response = await send('GET', fileAddress(project, path)).catch((error) => {
    throw isUnreachable(error) ? new Error(`${path} (${fileSize(file.size)}) is only on the server, which cannot be reached.`) : error
  })
  if (response.headers.get('ETag')?.includes(file.digest) === false) throw new Error(`This version of ${path} is not saved yet.`)
  return new Uint8Array(await response.arrayBuffer())
}

/** Has the server fetch an import. While it is down, gives what it fetched last. */
export async function download(project: string, url: string): Promise<Import> {
  const key: ContentKey = [project, 'import', url]
  try {
    const data = await fetchImport(url, project)
    await Promise.allSettled([set(key, data, contents)]) // a full disk costs only the copy
    return data
  } catch (error) {
    const kept = isUnreachable(error) && (await get<Import>(key, contents))
    if (!kept) throw error
    return kept
  }
}
