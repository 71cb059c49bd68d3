import type { ReactNode } from 'react'

/** A row that says what its button does, or why that cannot be done now. */
export function Option({ title, text, children }: { title: string; text?: string; children: ReactNode }) {
  return (
    <li className="option" data-option={title}>
      <div className="spacer prose">
        <strong>{title}</strong>
        {text && <p className="field-help">{text}</p>}
      </div>
      {children}
    </li>
  )
}
