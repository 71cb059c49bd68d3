import type { ExampleList, GitImport, NewProject, Project, ProjectList, RenameProject, Revision, Save, Tree, Upload } from '../generated/wire'
import { address, json, send } from './client'
import { postFile, type Watch } from './upload'

export const listExamples = () => json<ExampleList>('GET', address(['examples']))

export const listProjects = (after?: string) => json<ProjectList>('GET', address(['projects'], { after }))

export const createProject = (project: NewProject) => json<Project>('POST', address(['projects']), project)

export const importProject = (file: File, team: string | undefined, watch: Watch) => postFile<Project>(address(['projects', 'import'], { filename: file.name, team }), file, watch)

export const importRepository = (request: GitImport) => json<Project>('POST', address(['projects', 'import-git']), request)

export const getProject = (id: string) => json<Project>('GET', address(['projects', id]))

export const renameProject = (id: string, rename: RenameProject) => json<Project>('PATCH', address(['projects', id]), rename)

export const deleteProject = (id: string) => send('DELETE', address(['projects', id]))

export const getTree = (id: string, revision?: number) => json<Tree>('GET', address(['projects', id, 'tree'], { revision }))

export const saveRevision = (id: string, save: Save) => json<Revision>('POST', address(['projects', id, 'revisions']), save)

export const upload = (id: string, content: Blob, watch?: Watch) => postFile<Upload>(address(['projects', id, 'uploads']), content, watch)

export const uploadArchive = (id: string, file: File, watch: Watch) =>
  postFile<Tree>(address(['projects', id, 'archives'], { filename: file.name }), file, watch)

export const fileAddress = (id: string, path: string, revision?: number) => address(['projects', id, 'file'], { path, revision })

export type ArchiveKind = { format: 'tar.gz' | 'tar' | 'zip'; csarVersion?: '1.1' }

export const csarAddress = (id: string, revision?: number, kind?: ArchiveKind) => address(['projects', id, 'csar'], { ...kind, revision })

/** Origin is the URL from which an import came in the end, if it was redirected. */
export type Import = { data: Uint8Array; origin?: string }

export async function fetchImport(url: string, project: string): Promise<Import> {
  const response = await send('GET', address(['imports'], { url, project }))
  return { data: new Uint8Array(await response.arrayBuffer()), origin: response.headers.get('Content-Location') ?? undefined }
}
