import { upload, uploadArchive } from '../../api/projects'
import { decode } from '../../project/encoding'
import { editableSize, fromStored, type Patch, patched, type ProjectFile, withText } from '../../project/files'
import { watched } from '../../projects/Uploads'
import type { Session } from './Session'

const archiveEnding = /\.((csar2?|tar)(\.gz)?|zip|tgz)$/i

/** Refuses early what the server would refuse, because a save that holds such a file could never succeed. */
const checkPaths = (session: Session, added: Iterable<string>) => session.analysis.ask('CheckPaths', { paths: [...new Set([...session.state.source.files.keys(), ...added])] })

function change(session: Session, patch: Patch) {
  const { source } = session.state
  const files = patched(source.files, patch)
  const others = source.others.every((path) => files.has(path)) ? source.others : source.others.filter((path) => files.has(path))
  session.commit({ entry: source.entry, others, files })
}

export async function createFile(session: Session, path: string) {
  await checkPaths(session, [path])
  if (session.state.source.files.has(path)) throw new Error(`“${path}” exists already.`)
  change(session, new Map([[path, withText(undefined, '')]]))
  session.store.setState({ open: path })
}

export function deleteFile(session: Session, path: string) {
  change(session, new Map([[path, undefined]]))
}

/** Reads a file that the user picked, as it is. One that cannot be edited goes straight to the server. */
export async function readUpload(session: Session, file: File): Promise<ProjectFile> {
  const text = file.size <= editableSize ? decode(new Uint8Array(await file.arrayBuffer())) : undefined
  return text ?? watched(file, (watch) => upload(session.state.project.id, file, watch))
}

/** Reads files that the user picked. An archive is unpacked into a folder of its name. */
export async function readUploads(session: Session, picked: File[]): Promise<Patch> {
  const { id } = session.state.project
  const read = async (file: File): Promise<[string, ProjectFile][]> => {
    if (archiveEnding.test(file.name)) {
      const folder = file.name.replace(archiveEnding, '')
      const tree = await watched(file, (watch) => uploadArchive(id, file, watch))
      return tree.files.map((stored) => [`${folder}/${stored.path}`, fromStored(stored)])
    }
    return [[file.name, await readUpload(session, file)]]
  }
  return new Map((await Promise.all(picked.map(read))).flat())
}

export async function addUploads(session: Session, uploads: Patch) {
  await checkPaths(session, uploads.keys())
  change(session, uploads)
}
