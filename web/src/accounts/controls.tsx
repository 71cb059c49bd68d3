import type { ComponentProps, FormEvent } from 'react'

type LineProps = { label: string; help?: string } & ComponentProps<'input'>

/** A labelled line of text, which its form reads by name. */
export function Line({ label, help, ...input }: LineProps) {
  return (
    <label className="field">
      <span className="field-label">{label}</span>
      <input className="input" autoComplete="off" autoCapitalize="none" spellCheck={false} {...input} />
      {help && <span className="field-help">{help}</span>}
    </label>
  )
}

/** Takes over the sending of a form, and gives a reader of its fields. */
export function submitted(event: FormEvent<HTMLFormElement>): (name: string) => string {
  event.preventDefault()
  const fields = new FormData(event.currentTarget)
  return (name) => String(fields.get(name) ?? '')
}

export function Search({ label, onChange }: { label: string; onChange(text: string): void }) {
  return <input className="input" type="search" aria-label={label} placeholder={label} onChange={({ target }) => onChange(target.value)} />
}

export const passwordHelp = 'At least 10 characters.'

export function Check({ label, value = false, onChange }: { label: string; value?: boolean; onChange(value: boolean): void }) {
  return (
    <label className="check">
      <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} /> {label}
    </label>
  )
}
