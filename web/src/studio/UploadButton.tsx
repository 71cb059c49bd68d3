import { Upload } from 'lucide-react'
import { useState } from 'react'
import type { Patch } from '../project/files'
import { Confirm } from '../ui/Dialog'
import { FilePicker } from '../ui/FilePicker'
import { report } from '../ui/Toasts'
import { useSession } from './state/context'
import { addUploads, readUploads } from './state/fileActions'

/** Adds files to a folder of the project, and asks before it replaces any. */
export function UploadButton({ label, folder = '' }: { label: string; folder?: string }) {
  const session = useSession()
  const [replacing, setReplacing] = useState<Patch>()
  const existing = (uploads: Patch) => [...uploads.keys()].filter((path) => session.state.source.files.has(path))
  const receive = (uploads: Patch) => (existing(uploads).length > 0 ? setReplacing(uploads) : addUploads(session, uploads))
  return (
    <>
      <FilePicker className="button" label={label} multiple onPick={(files) => readUploads(session, files, folder).then(receive).catch(report)}>
        <Upload /> Upload
      </FilePicker>
      {replacing && (
        <Confirm title="Replace these files?" action="Replace" onConfirm={() => addUploads(session, replacing)} onClose={() => setReplacing(undefined)}>
          <p className="muted">{existing(replacing).join(', ')}</p>
        </Confirm>
      )}
    </>
  )
}
