import { upload, uploadArchive } from '../../api/projects'
import { decode } from '../../project/encoding'
import { editableSize, fromStored, type Patch, patched, type ProjectFile, withText } from '../../project/files'
import { watched } from '../../projects/Uploads'
import { ofPresentText, withChanges } from './edits'
import { savedPositions, withPositions } from './layout'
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

/** The copy lies beside the file, so that its own paths hold. */
export async function duplicateFile(session: Session, path: string) {
  const { files } = session.state.source
  let copy = path
  for (let n = 2; files.has(copy); n++) copy = path.replace(/(?=\.[^/.]*$)|$/, `-${n}`)
  await addUploads(session, new Map([[copy, files.get(path)]]))
  session.store.setState({ open: copy })
}

/** Gives a file another path, as one step of the history. Imports, artifacts and positions follow. */
export function moveFile(session: Session, from: string, to: string) {
  const moved = (path: string) => (path === from ? to : path)
  return session.inTurn(async () => {
    if (to === from) return
    const { changes } = await ofPresentText(session, async () => {
      await session.analysis.ask('CheckPaths', { paths: [...new Set([...session.state.source.files.keys()].map(moved))] })
      return session.analysis.ask('MoveFile', { from, to })
    })
    let edited = withChanges(session.state.source, changes)
    const positions = savedPositions(edited, from)
    if (positions.size > 0) edited = withPositions(withPositions(edited, from, new Map()), to, positions)
    const { drawn, open } = session.state
    session.commit({ entry: moved(edited.entry), others: edited.others.map(moved), files: new Map([...edited.files].map(([path, file]) => [moved(path), file])) })
    session.draw(moved(drawn))
    session.store.setState({ open: moved(open) })
  })
}

export function makeEntry(session: Session, entry: string) {
  const { others, files } = session.state.source
  session.commit({ entry, others: others.filter((path) => path !== entry), files })
  session.draw(entry)
}

/** Adds a file to those whose services may stand in for nodes, or takes it out. */
export function toggleSubstitute(session: Session, path: string) {
  const { source } = session.state
  session.commit({ ...source, others: source.others.includes(path) ? source.others.filter((other) => other !== path) : [...source.others, path] })
}

/** Reads a file that the user picked, as it is. One that cannot be edited goes straight to the server. */
export async function readUpload(session: Session, file: File): Promise<ProjectFile> {
  const text = file.size <= editableSize ? decode(new Uint8Array(await file.arrayBuffer())) : undefined
  return text ?? watched(file, (watch) => upload(session.state.project.id, file, watch))
}

/** Reads files that the user picked for a folder. An archive is unpacked into a folder of its name. */
export async function readUploads(session: Session, picked: File[], folder: string): Promise<Patch> {
  const { id } = session.state.project
  const read = async (file: File): Promise<[string, ProjectFile][]> => {
    if (archiveEnding.test(file.name)) {
      const inner = folder + file.name.replace(archiveEnding, '')
      const tree = await watched(file, (watch) => uploadArchive(id, file, watch))
      return tree.files.map((stored) => [`${inner}/${stored.path}`, fromStored(stored)])
    }
    return [[folder + file.name, await readUpload(session, file)]]
  }
  return new Map((await Promise.all(picked.map(read))).flat())
}

export async function addUploads(session: Session, uploads: Patch) {
  await checkPaths(session, uploads.keys())
  change(session, uploads)
}
