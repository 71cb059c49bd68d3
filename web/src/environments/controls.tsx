import { Plus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '../ui/IconButton'

type Control<T> = { label: string; value?: T; onChange(value: T): void }

export function Text({ label, value = '', onChange, hint, lines, required }: Control<string> & { hint?: string; lines?: boolean; required?: boolean }) {
  const Input = lines ? 'textarea' : 'input'
  return (
    <label className="field">
      <span className="field-label">{label}</span>
      <Input className="input" aria-label={label} autoComplete="off" spellCheck={false} placeholder={hint} required={required} value={value} onChange={({ target }) => onChange(target.value)} />
    </label>
  )
}

export function Choice({ label, value = '', onChange, options }: Control<string> & { options: string[] }) {
  return (
    <label className="field">
      <span className="field-label">{label}</span>
      <select className="input" aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
        <option value="">None</option>
        {[...new Set([...options, value])].filter(Boolean).map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  )
}

type EntriesProps<T> = {
  title: string
  add: string
  items: T[]
  blank: NoInfer<T>
  onChange(items: T[]): void
  children(item: T, edit: (part: Partial<T>) => void): ReactNode
}

/** A list of entries that can be added to and removed from. */
export function Entries<T>({ title, add, items, blank, onChange, children }: EntriesProps<T>) {
  return (
    <fieldset className="stack">
      <legend>{title}</legend>
      {items.map((item, i) => (
        <div className="entry" key={i}>
          {children(item, (part) => onChange(items.with(i, { ...item, ...part })))}
          <IconButton icon={X} label={`Remove entry ${i + 1} of ${title}`} onClick={() => onChange(items.toSpliced(i, 1))} />
        </div>
      ))}
      <div>
        <button type="button" className="button" onClick={() => onChange([...items, blank])}>
          <Plus /> {add}
        </button>
      </div>
    </fieldset>
  )
}
