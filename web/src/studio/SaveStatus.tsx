import { Check, CloudOff, GitMerge, LoaderCircle } from 'lucide-react'
import { capitalized } from '../ui/format'
import { Notice } from '../ui/Notice'
import { useSession, useStudio } from './state/context'

const looks = {
  saved: { icon: <Check />, word: 'Saved', className: 'faint' },
  saving: { icon: <LoaderCircle className="spin" />, word: 'Saving', className: 'faint' },
  failed: { icon: <CloudOff />, word: 'Not saved', className: 'tone-warning' },
  conflict: { icon: <GitMerge />, word: 'Conflict', className: 'tone-warning' },
}

export function SaveStatus() {
  const status = useStudio((state) => state.saving.status)
  const { icon, word, className } = looks[status]
  return (
    <span className={`save-status ${className}`} data-save={status}>
      {icon} {word}
    </span>
  )
}

/** Says why the project is not being saved, and what can be done about it. */
export function SaveNotice() {
  const { saver } = useSession()
  const saving = useStudio((state) => state.saving)
  if (saving.status === 'failed') {
    return <Notice tone="warning">{capitalized(saving.reason).replace(/\.?$/, '.')} Your changes are kept in this browser, and will be saved as soon as they can be.</Notice>
  }
  if (saving.status !== 'conflict') return null
  return (
    <Notice tone="warning">
      <div className="actions">
        <span className="spacer">
          <strong>{saving.paths.join(', ')}</strong> changed elsewhere while you were editing. Whichever version you choose, the other is kept beside it under
          Files.
        </span>
        <button className="button" onClick={() => saver.settle('mine')}>
          Keep mine
        </button>
        <button className="button" onClick={() => saver.settle('theirs')}>
          Take theirs
        </button>
      </div>
    </Notice>
  )
}
