import { Eye, EyeOff } from 'lucide-react'
import { type ChangeEvent, type KeyboardEvent, type SyntheticEvent, useId, useState } from 'react'
import type { Draft, Field } from '../generated/core'
import { IconButton } from '../ui/IconButton'
import type { Note } from './notes'

export type ControlProps = {
  /** Given if a label element names the control. */
  id?: string
  field: Field
  /** Undefined leaves the field to its default. */
  value: Draft | undefined
  /** Set if the default has been filled in, so that it need not be offered beside its value. */
  filled?: boolean
  /** The id of the element that says what is wrong with the value, if anything is. */
  errorId?: string
  /** What is wrong with it and with its parts. Only a user's form has these. */
  notes?: Note[]
  /** Settled is false while the user is still typing. */
  onChange(value: Draft | undefined, settled: boolean): void
}

export function labelling({ id, field, errorId }: ControlProps) {
  return { id, 'aria-label': id ? undefined : field.label, 'aria-invalid': errorId !== undefined, 'aria-describedby': errorId }
}

/** The handlers of a box whose text becomes a draft. */
function typing({ value, onChange }: ControlProps, draft: (text: string) => Draft) {
  return {
    autoComplete: 'off',
    spellCheck: false,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => onChange(target.value ? draft(target.value) : undefined, false),
    onBlur: () => onChange(value, true),
    onKeyDown: (event: KeyboardEvent) => event.key === 'Enter' && event.target instanceof HTMLInputElement && onChange(value, true),
  }
}

/** Puts the cursor into a box that has taken the place of the one being typed in. */
function takeOver(box: HTMLTextAreaElement | null) {
  box?.focus()
  box?.setSelectionRange(box.value.length, box.value.length)
}

export function TextBox(props: ControlProps) {
  const { field, value, onChange } = props
  const list = useId()
  const [revealed, setRevealed] = useState(false)
  // A box stays multi-line once it has been so, because swapping the element would lose the cursor.
  const [multiline, setMultiline] = useState<'found' | 'typed'>()
  if (!multiline && (field.multiline || (value ?? field.default)?.text?.includes('\n'))) setMultiline('found')
  const code = value?.yaml || field.control === 'yaml'
  const secret = field.control === 'secret' && !code
  const draft = (text: string) => ({ text, yaml: value?.yaml })
  const common = {
    ...labelling(props),
    ...typing(props, draft),
    className: code ? 'input code' : 'input',
    value: value?.text ?? '',
    placeholder: field.default?.text ?? (code ? `${field.type}, as YAML` : field.unset),
  }
  // A single-line box would drop the line breaks of a pasted key or certificate without a word.
  const insertLines = (event: SyntheticEvent<HTMLInputElement>, lines: string) => {
    const { value: text, selectionStart, selectionEnd } = event.currentTarget
    event.preventDefault()
    setMultiline('typed')
    onChange(draft(text.slice(0, selectionStart!) + lines.replace(/\r\n?/g, '\n') + text.slice(selectionEnd!)), false)
  }
  const box = multiline ? (
    <textarea {...common} ref={multiline === 'typed' ? takeOver : undefined} rows={4} data-masked={secret && !revealed} />
  ) : (
    <input
      {...common}
      list={field.suggestions && list}
      inputMode={field.slider && 'numeric'}
      {...(secret && { type: revealed ? 'text' : 'password', autoComplete: 'new-password' })}
      onKeyDown={(event) => (event.key === 'Enter' && event.shiftKey ? insertLines(event, '\n') : common.onKeyDown(event))}
      onPaste={(event) => {
        const pasted = event.clipboardData.getData('text')
        if (pasted.trim().includes('\n')) insertLines(event, pasted)
      }}
    />
  )
  if (!secret) {
    return (
      <>
        {box}
        {field.suggestions && <datalist id={list}>{options(field.suggestions)}</datalist>}
      </>
    )
  }
  return (
    <div className="joined">
      {box}
      <IconButton icon={revealed ? EyeOff : Eye} label={`${revealed ? 'Hide' : 'Show'} ${field.label}`} onClick={() => setRevealed(!revealed)} />
    </div>
  )
}

export function Switch(props: ControlProps) {
  const on = (props.value ?? props.field.default)?.text === 'true'
  return (
    <input
      {...labelling(props)}
      type="checkbox"
      role="switch"
      className="switch"
      checked={on}
      aria-checked={on}
      onChange={() => props.onChange({ text: String(!on) }, true)}
    />
  )
}

/** Lists the offered options, and the current one even if it is not among them. */
function options(offered: string[] = [], current = '', words?: Record<string, string>) {
  return [...new Set([...offered, current])].filter(Boolean).map((option) => (
    <option key={option} value={option}>
      {words?.[option] ?? option}
    </option>
  ))
}

const answers = { true: 'Yes', false: 'No' }

/** A longer list, such as that of a large design's nodes, is slow to make, so that waits until someone turns to it. */
const listedAtOnce = 100

export function Choice(props: ControlProps) {
  const { field, value, onChange } = props
  const [wanted, setWanted] = useState(false)
  const listed = (choices: string[] = []) => (wanted || choices.length <= listedAtOnce ? choices : [])
  const others = listed(field.others?.choices)
  const unset = field.default ? `${field.default.text} (default)` : (field.unset ?? (field.required ? 'Choose…' : 'None'))
  return (
    <select
      {...labelling(props)}
      className={value ? 'input' : 'input unset'}
      value={value?.text ?? ''}
      onPointerDown={() => setWanted(true)}
      onFocus={() => setWanted(true)}
      onChange={({ target }) => onChange(target.value ? { text: target.value } : undefined, true)}
    >
      {!(props.filled && value && field.default) && <option value="">{unset}</option>}
      {options(listed(field.choices), others.includes(value?.text ?? '') ? '' : value?.text, field.control === 'boolean' ? answers : undefined)}
      {others.length > 0 && <optgroup label={field.others?.label}>{options(others)}</optgroup>}
    </select>
  )
}

function amountAndUnit(draft: Draft | undefined) {
  const [, amount = '', unit] = /^(.*?)(?: (\S+))?$/s.exec(draft?.text ?? '')!
  return { amount, unit }
}

export function Scalar(props: ControlProps) {
  const { field, value, onChange } = props
  const [picked, setPicked] = useState<string>()
  const given = amountAndUnit(value)
  const usual = amountAndUnit(field.default)
  const unit = given.unit ?? picked ?? usual.unit ?? field.unit ?? field.units?.[0]
  const pick = (next: string) => {
    setPicked(next)
    const amount = given.amount || usual.amount
    if (amount) onChange({ text: `${amount} ${next}` }, true)
  }
  return (
    <div className="joined">
      <input
        {...labelling(props)}
        {...typing(props, (amount) => ({ text: `${amount} ${unit}` }))}
        className="input"
        inputMode="decimal"
        value={given.amount}
        placeholder={usual.amount}
      />
      <select className="input unit" aria-label={`Unit of ${field.label}`} value={unit} onChange={({ target }) => pick(target.value)}>
        {options(field.units, unit)}
      </select>
    </div>
  )
}
