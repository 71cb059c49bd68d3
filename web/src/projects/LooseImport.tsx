import { useState } from 'react'
import { deleteProject, saveRevision, upload } from '../api/projects'
import type { FileChange, Project } from '../generated/wire'
import { isYAML } from '../project/files'
import { Confirm } from '../ui/Dialog'
import { fileSize, plural } from '../ui/format'
import { RadioList } from '../ui/RadioList'
import { watched } from './Uploads'

type Props = { files: File[]; importFile(file: File): Promise<Project>; onImported(project: Project): void; onClose(): void }

/** Makes one project of several files, which lie side by side in it. */
export function LooseImport({ files, importFile, onImported, onClose }: Props) {
  const options = files.filter(({ name }) => isYAML(name)).map((file) => ({ file, label: file.name, help: fileSize(file.size) }))
  const [entry, setEntry] = useState(options.length === 1 ? options[0] : undefined)
  const submit = async () => {
    if (!entry) throw new Error('None of the files is YAML. Import archives one at a time.')
    const project = await importFile(entry.file)
    await addFiles(project, files.filter((file) => file !== entry.file))
    onImported(project)
  }
  return (
    <Confirm title={`Import ${plural(files.length, 'file')}`} action="Import" onConfirm={submit} onClose={onClose}>
      <p className="muted">Which is the entry: the file with the main service, which imports the others? You can change that later.</p>
      <RadioList options={options} chosen={entry} onChoose={setEntry} />
    </Confirm>
  )
}

async function addFiles({ id, revision }: Project, files: File[]) {
  try {
    const changes: FileChange[] = []
    for (const file of files) changes.push({ path: file.name, digest: (await watched(file, (watch) => upload(id, file, watch))).digest })
    await saveRevision(id, { base: revision, changes, message: 'Added the other files' })
  } catch (error) {
    await Promise.allSettled([deleteProject(id)]) // half a project would pass for a whole one
    throw error
  }
}
