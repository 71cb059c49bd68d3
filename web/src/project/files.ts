import { bytes } from '../api/client'
import { fileAddress, getTree } from '../api/projects'
import type { File as StoredFile } from '../generated/wire'
import { decode, fromUTF8, type Text } from './encoding'

/** A large or binary file, whose content stays on the server. */
type Opaque = { text?: undefined; digest: string; size: number }

export type ProjectFile = (Text | Opaque) & { executable?: boolean }

/** A project's files by path. Neither the map nor its files are ever changed in place. */
export type Files = ReadonlyMap<string, ProjectFile>

export type Source = { entry: string; others: string[]; files: Files }

/** Meta is the rest of TOSCA.meta, which only the core reads. */
export type SourceRevision = Source & { revision: number; meta: string }

/** The side file that holds the positions of the nodes. */
export const layoutPath = '.libretto/layout.json'

/** The size of the largest file that is read into the browser to be edited. */
export const editableSize = 16 << 20

export const isYAML = (path: string) => /\.(ya?ml|tosca|json)$/i.test(path)

/** Gives the start of a path up to its last slash, which is nothing at the root. */
export const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1)

export async function loadSource(project: string, revision?: number): Promise<SourceRevision> {
  const tree = await getTree(project, revision)
  const load = async (stored: StoredFile): Promise<[string, ProjectFile]> => {
    const file = fromStored(stored)
    // The tree holds no text for a definition in UTF-16.
    const worthReading = file.text === undefined && stored.size <= editableSize && (isYAML(stored.path) || stored.path === tree.entry)
    const text = worthReading ? decode(await bytes(fileAddress(project, stored.path, tree.revision))) : undefined
    return [stored.path, text ? { ...text, executable: stored.executable } : file]
  }
  return { revision: tree.revision, meta: tree.meta, entry: tree.entry, others: tree.others, files: new Map(await Promise.all(tree.files.map(load))) }
}

export function fromStored({ text, digest, size, executable }: StoredFile): ProjectFile {
  return text === undefined ? { digest, size, executable } : { ...fromUTF8(text), executable }
}

export function sameFile(a: ProjectFile | undefined, b: ProjectFile | undefined): boolean {
  if (a === b || !a || !b) return a === b
  if (a.text === undefined || b.text === undefined) return a.text === undefined && b.text === undefined && a.digest === b.digest
  return a.text === b.text && a.encoding === b.encoding
}

/** Lists the paths that were added, changed or removed. */
export function changedPaths(before: Files, after: Files): string[] {
  if (before === after) return []
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => !sameFile(before.get(path), after.get(path)))
}

export function sameSource(a: Source, b: Source): boolean {
  return a.entry === b.entry && a.others.join('\n') === b.others.join('\n') && changedPaths(a.files, b.files).length === 0
}

/** New content by path; undefined removes the file. */
export type Patch = ReadonlyMap<string, ProjectFile | undefined>

/** The patch that turns one set of files into another. */
export function difference(before: Files, after: Files): Patch {
  return new Map(changedPaths(before, after).map((path) => [path, after.get(path)]))
}

export function patched(files: Files, patch: Patch): Files {
  const result = new Map(files)
  for (const [path, file] of patch) {
    if (file) result.set(path, file)
    else result.delete(path)
  }
  return result
}

/** Gives a file, which need not exist yet, another text. It keeps its encoding. */
export function withText(file: ProjectFile | undefined, text: string): ProjectFile {
  return file?.text === undefined ? { text, encoding: 'utf-8' } : { ...file, text }
}
