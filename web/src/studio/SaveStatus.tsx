import { Check, CircleAlert, CloudOff, CloudUpload, GitMerge, History } from 'lucide-react'
import { useState } from 'react'
import { useLocation } from 'wouter'
import { standalone } from '../api/standalone'
import { capitalized } from '../ui/format'
import { IconButton } from '../ui/IconButton'
import { Notice } from '../ui/Notice'
import { report } from '../ui/Toasts'
import { ConflictDialog } from './saving/ConflictDialog'
import { HistoryDialog } from './saving/HistoryDialog'
import { useSession, useStudio } from './state/context'
import { saveAsNew } from './state/download'
import './saving/saving.css'

const looks = {
  saved: { icon: <Check />, word: standalone ? 'Saved in this browser' : 'Saved', className: 'faint' },
  // It does not turn, as that would have the whole page composed anew in each frame while someone types.
  saving: { icon: <CloudUpload />, word: 'Saving', className: 'faint' },
  offline: { icon: <CloudOff />, word: 'Offline', className: 'tone-warning' },
  failed: { icon: <CloudOff />, word: 'Not saved', className: 'tone-warning' },
  refused: { icon: <CircleAlert />, word: 'Not saved', className: 'tone-error' },
  deleted: { icon: <CircleAlert />, word: 'Deleted', className: 'tone-error' },
  conflict: { icon: <GitMerge />, word: 'Conflict', className: 'tone-warning' },
}

export function SaveStatus() {
  const status = useStudio((state) => state.saving.status)
  const [browsing, setBrowsing] = useState(false)
  const { icon, word, className } = looks[status]
  return (
    <>
      <IconButton icon={History} label="History" onClick={() => setBrowsing(true)} />
      <span className={`save-status ${className}`} data-save={status}>
        {icon} {word}
      </span>
      {browsing && <HistoryDialog onClose={() => setBrowsing(false)} />}
    </>
  )
}

const sentence = (text: string) => capitalized(text).replace(/\.?$/, '.')

/** Says why the project is not being saved, and what can be done about it. */
export function SaveNotice() {
  const saving = useStudio((state) => state.saving)
  const [reviewing, setReviewing] = useState(false)
  if (saving.status === 'deleted') return <Deleted />
  if (saving.status === 'refused') {
    return <Notice tone="error">The server refuses to save this. {sentence(saving.reason)} Undo or correct that change; the others are kept in this browser until then.</Notice>
  }
  if (saving.status === 'failed' && saving.lost) {
    return (
      <Notice tone="error">
        {sentence(saving.reason)} This browser cannot keep your changes either: {sentence(saving.lost)} Download the CSAR before you leave.
      </Notice>
    )
  }
  if (saving.status === 'failed') {
    return <Notice tone="warning">{sentence(saving.reason)} Your changes are kept in this browser, and will be saved as soon as they can be.</Notice>
  }
  if (saving.status !== 'conflict') return null
  return (
    <Notice tone="warning">
      <div className="actions">
        <span className="spacer">The same lines were changed elsewhere while you were editing. Your changes are kept in this browser until you choose.</span>
        <button className="button" onClick={() => setReviewing(true)}>
          <GitMerge /> Review
        </button>
      </div>
      {reviewing && <ConflictDialog rival={saving.rival} onClose={() => setReviewing(false)} />}
    </Notice>
  )
}

function Deleted() {
  const session = useSession()
  const [, navigate] = useLocation()
  return (
    <Notice tone="error">
      <div className="actions">
        <span className="spacer">This project was deleted elsewhere, or is no longer shared with you. What you see is only in this browser.</span>
        <button className="button" onClick={() => saveAsNew(session).then(({ id }) => navigate(`/projects/${id}`, { replace: true }), report)}>
          Save as a new project
        </button>
      </div>
    </Notice>
  )
}
