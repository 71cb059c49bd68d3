import { X } from 'lucide-react'
import { create } from 'zustand'
import type { Watch } from '../api/upload'
import { fileSize } from '../ui/format'
import { IconButton } from '../ui/IconButton'
import './projects.css'

type Upload = { id: number; file: File; sent: number; controller: AbortController }

const useUploads = create<Upload[]>(() => [])
const change = (next: (uploads: Upload[]) => Upload[]) => useUploads.setState(next, true)

let lastID = 0

const holdPage = (event: Event) => event.preventDefault()

/** Shows how far a file has been sent, for as long as that takes. */
export function watched<Reply>(file: File, send: (watch: Watch) => Promise<Reply>): Promise<Reply> {
  const id = ++lastID
  const controller = new AbortController()
  change((uploads) => [...uploads, { id, file, sent: 0, controller }])
  addEventListener('beforeunload', holdPage)
  const onProgress = (sent: number) => change((uploads) => uploads.map((upload) => (upload.id === id ? { ...upload, sent } : upload)))
  return send({ onProgress, signal: controller.signal }).finally(() => {
    change((uploads) => uploads.filter((upload) => upload.id !== id))
    if (useUploads.getState().length === 0) removeEventListener('beforeunload', holdPage)
  })
}

export function Uploads() {
  const uploads = useUploads()
  if (uploads.length === 0) return null
  return (
    <section className="uploads" aria-label="Uploads">
      {uploads.map(({ id, file, sent, controller }) => (
        <div key={id} className="upload">
          <strong className="truncated">{file.name}</strong>
          <span className="muted">{sent < file.size ? `${fileSize(sent)} of ${fileSize(file.size)}` : 'Storing…'}</span>
          <IconButton icon={X} label={`Cancel the upload of ${file.name}`} disabled={sent >= file.size} onClick={() => controller.abort()} />
          <progress aria-label={file.name} max={file.size} value={sent < file.size ? sent : undefined} />
        </div>
      ))}
    </section>
  )
}
