import { chosenTeam } from '../../accounts/session'
import { type ArchiveKind, csarAddress, importProject } from '../../api/projects'
import type { Project } from '../../generated/wire'
import { contentOf } from '../../project/copies'
import { fromBase64, toBase64 } from '../../project/encoding'
import type { ProjectFile } from '../../project/files'
import { watched } from '../../projects/Uploads'
import { noteRelease } from '../../site/releases'
import { standalone } from '../../api/standalone'
import { fileSize } from '../../ui/format'
import { follow, saveAs } from '../../ui/save'
import type { Session } from './Session'

/** The most that is packed in the browser, where all of it is held in memory several times over. */
const packedSize = 256 << 20

/** Downloads the project as it is now: from the server if that has all of it, and otherwise packed by the core. */
export async function downloadCSAR(session: Session, kind: ArchiveKind = { format: 'tar.gz' }) {
  const revision = await session.flush().catch(() => undefined) // the top bar says why not
  const { project } = session.state
  // The browser then shows the download's progress, and can resume it.
  if (revision !== undefined && !standalone) return follow(csarAddress(project.id, revision, kind))
  const data = await pack(session, kind)
  if (standalone && revision !== undefined) await noteRelease(project.id, revision)
  saveAs(`${project.name}.${kind.format}`, data)
}

/** Makes a new project of this one as it is now, for when its own is gone. */
export async function saveAsNew(session: Session): Promise<Project> {
  const file = new File([await pack(session, { format: 'tar' })], `${session.state.project.name.replace(/[/\\]/g, ' ')}.tar`)
  const project = await watched(file, (watch) => importProject(file, chosenTeam()?.id, watch))
  await session.saver.abandon()
  return project
}

async function pack(session: Session, kind: ArchiveKind) {
  const { project, source } = session.state
  const size = [...source.files.values()].reduce((sum, file) => sum + (file.text === undefined ? file.size : file.text.length), 0)
  if (size > packedSize) throw new Error(`Without a server, a CSAR may hold at most ${fileSize(packedSize)}. This one would hold ${fileSize(size)}.`)
  const read = async ([path, file]: [string, ProjectFile]) => ({ path, executable: file.executable, data: toBase64(await contentOf(project.id, path, file)) })
  const contents = { entry: source.entry, others: source.others, meta: session.saver.saved.meta, files: await Promise.all([...source.files].map(read)) }
  const { data } = await session.analysis.ask('Pack', { ...contents, format: kind.format, legacy: kind.csarVersion === '1.1' })
  return fromBase64(data)
}
