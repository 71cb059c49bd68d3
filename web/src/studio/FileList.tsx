import { FilePlus } from 'lucide-react'
import { useState } from 'react'
import { useShallow } from 'zustand/shallow'
import { folderOf, layoutPath } from '../project/files'
import { Prompt } from '../ui/Dialog'
import { FileRow } from './FileRow'
import { useSession, useStudio } from './state/context'
import { createFile } from './state/fileActions'
import { UploadButton } from './UploadButton'

export function FileList() {
  const session = useSession()
  const paths = useStudio(useShallow((state) => [...state.source.files.keys()].filter((path) => path !== layoutPath).sort()))
  const [naming, setNaming] = useState(false)
  const folders = [...Map.groupBy(paths, folderOf)].sort(([a], [b]) => a.localeCompare(b))
  return (
    <>
      <div className="file-actions">
        <button className="button" onClick={() => setNaming(true)}>
          <FilePlus /> New
        </button>
        <UploadButton label="Upload files, or a profile’s CSAR" />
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
      {naming && <Prompt title="New file" label="Path" help="Such as types.yaml, or scripts/create.sh for one in a folder." action="Create" onSubmit={async (path) => createFile(session, path)} onClose={() => setNaming(false)} />}
    </>
  )
}
