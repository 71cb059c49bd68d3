import type { ReactNode } from 'react'
import './RowText.css'

/** The words of a row in a list: a name with its pills, and a line below. */
export function RowText({ name, note, children }: { name: string; note?: ReactNode; children?: ReactNode }) {
  return (
    <div className="row-text">
      <span className="name-line">
        <strong>{name}</strong>
        {children}
      </span>
      {note && <span className="muted">{note}</span>}
    </div>
  )
}
