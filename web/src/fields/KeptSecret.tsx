import { KeyRound } from 'lucide-react'

/** Stands for a secret that stays on the server. */
export function KeptSecret({ label, onReplace, onRemove }: { label: string; onReplace(): void; onRemove?(): void }) {
  return (
    <div className="kept">
      <KeyRound className="faint" />
      <span className="spacer muted">Set, and kept secret</span>
      <button type="button" className="button quiet" aria-label={`Replace ${label}`} onClick={onReplace}>
        Replace
      </button>
      {onRemove && (
        <button type="button" className="button quiet" aria-label={`Remove ${label}`} onClick={onRemove}>
          Remove
        </button>
      )}
    </div>
  )
}
