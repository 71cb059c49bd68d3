import { File, FileCode, FilePlus, Trash2, Upload } from 'lucide-react'
import { useState } from 'react'
import { useShallow } from 'zustand/shallow'
import { isYAML, layoutPath, type Patch } from '../project/files'
import { Confirm, Prompt } from '../ui/Dialog'
import { FilePicker } from '../ui/FilePicker'
import { IconButton } from '../ui/IconButton'
import { report } from '../ui/Toasts'
import { useSession, useStudio } from './state/context'
import { addUploads, createFile, deleteFile, readUploads } from './state/fileActions'

const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1)

export function FileList() {
  const session = useSession()
  const paths = useStudio(useShallow((state) => [...state.source.files.keys()].filter((path) => path !== layoutPath).sort()))
  const [naming, setNaming] = useState(false)
  const [replacing, setReplacing] = useState<Patch>()
  const receive = (uploads: Patch) => (paths.some((path) => uploads.has(path)) ? setReplacing(uploads) : addUploads(session, uploads))
  const folders = [...Map.groupBy(paths, folderOf)].sort(([a], [b]) => a.localeCompare(b))
  return (
    <>
      <div className="file-actions">
        <button className="button" onClick={() => setNaming(true)}>
          <FilePlus /> New
        </button>
        <FilePicker className="button" label="Upload files, or a profile’s CSAR" multiple onPick={(files) => readUploads(session, files).then(receive).catch(report)}>
          <Upload /> Upload
        </FilePicker>
      </div>
      <div className="scroller">
        {folders.map(([folder, own]) => (
          <section key={folder}>
            {folder && (
              <h2 className="list-title truncated" title={folder}>
                {folder}
              </h2>
            )}
            {own.map((path) => (
              <FileRow key={path} path={path} />
            ))}
          </section>
        ))}
      </div>
      {naming && <Prompt title="New file" label="Path" action="Create" onSubmit={async (path) => createFile(session, path)} onClose={() => setNaming(false)} />}
      {replacing && (
        <Confirm title="Replace these files?" action="Replace" onConfirm={async () => addUploads(session, replacing)} onClose={() => setReplacing(undefined)}>
          <p className="muted">{paths.filter((path) => replacing.has(path)).join(', ')}</p>
        </Confirm>
      )}
    </>
  )
}

function FileRow({ path }: { path: string }) {
  const session = useSession()
  const isOpen = useStudio((state) => state.open === path)
  const isEntry = useStudio((state) => state.source.entry === path)
  const faulty = useStudio((state) => state.problems.some(({ report }) => report.file === path && report.severity === 'error'))
  const Icon = isYAML(path) ? FileCode : File
  return (
    <div className="file-row">
      <button aria-current={isOpen} data-file={path} title={path} onClick={() => session.store.setState({ open: path })}>
        <Icon className={faulty ? 'tone-error' : 'faint'} />
        <span className="truncated">{path.slice(folderOf(path).length)}</span>
        {isEntry && <span className="tag">entry</span>}
      </button>
      {!isEntry && <IconButton icon={Trash2} label={`Delete ${path}`} onClick={() => deleteFile(session, path)} />}
    </div>
  )
}
