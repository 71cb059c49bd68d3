import { ArrowUp, Plus, X } from 'lucide-react'
import { useId } from 'react'
import type { Draft } from '../generated/core'
import { IconButton } from '../ui/IconButton'
import { emptyValue, isEmptyValue } from './empty'
import { FileBox } from './FileBox'
import { KeptSecret } from './KeptSecret'
import { Notes, notesAt, ownNotes } from './notes'
import { BytesBox, DateBox, EmptiableBox, SliderBox } from './rich'
import { Choice, type ControlProps, Scalar, Switch, TextBox } from './simple'
import './fields.css'

/** The control that fits a field. The inspector and the order form share it. */
export function FieldControl(props: ControlProps) {
  const { field, value, notes, onChange } = props
  const shown = value ?? field.default
  if (value?.kept) return <KeptSecret label={field.label} onReplace={() => onChange(undefined, false)} />
  if (shown?.yaml && !(notes && isEmptyValue(field, shown))) return <TextBox {...props} />
  switch (field.control) {
    case 'boolean':
      // A switch has no position for "not answered".
      return field.default ? <Switch {...props} /> : <Choice {...props} field={{ ...field, choices: ['true', 'false'] }} />
    case 'choice':
      return <Choice {...props} />
    case 'number':
      return field.slider ? <SliderBox {...props} /> : <TextBox {...props} />
    case 'date':
      return <DateBox {...props} />
    case 'bytes':
      return <BytesBox {...props} />
    case 'scalar':
      return <Scalar {...props} />
    case 'list':
    case 'map':
      return <Collection {...props} />
    case 'file':
      return <FileBox {...props} />
    case 'record':
      return <Record {...props} />
    case 'text':
      return notes ? <EmptiableBox {...props} /> : <TextBox {...props} />
    default:
      return <TextBox {...props} />
  }
}

/** A control within another, with what is wrong with it. */
function Part(props: ControlProps) {
  const errorId = useId()
  if (!props.notes) return <FieldControl {...props} />
  const own = ownNotes(props.notes, props.field, props.value)
  return (
    <div className="field-part">
      <FieldControl {...props} errorId={own.length > 0 ? errorId : undefined} />
      <Notes id={errorId} notes={own} />
    </div>
  )
}

function Collection({ id, field, value, notes, onChange }: ControlProps) {
  const items = (value ?? field.default)?.items ?? []
  const replace = (index: number, item: Draft, settled: boolean) => onChange({ items: items.with(index, item) }, settled)
  const remove = (index: number) => onChange(notes && items.length === 1 && (field.default || field.required) ? emptyValue(field) : { items: items.toSpliced(index, 1) }, true)
  const raise = (index: number) => onChange({ items: items.toSpliced(index - 1, 2, items[index]!, items[index - 1]!) }, true)
  return (
    <div className="collection" role="group" aria-label={field.label}>
      {items.map((item, index) => {
        const label = `${field.label} ${index + 1}`
        return (
          <div key={index} className="collection-item">
            {field.control === 'map' && (
              <TextBox
                field={{ ...field, label: `Key of ${label}`, control: 'text', default: { text: 'Key' } }}
                value={{ text: item.key }}
                onChange={(key, settled) => replace(index, { ...item, key: key?.text }, settled)}
              />
            )}
            <Part
              field={{ ...field.entry!, label }}
              notes={notes && notesAt(notes, String(index))}
              value={item}
              onChange={(entry, settled) => replace(index, { ...entry, key: item.key }, settled)}
            />
            {field.control === 'list' && items.length > 1 && <IconButton icon={ArrowUp} label={`Move ${label} up`} disabled={index === 0} onClick={() => raise(index)} />}
            <IconButton icon={X} label={`Remove ${label}`} onClick={() => remove(index)} />
          </div>
        )
      })}
      <button id={id} type="button" className="button quiet" aria-label={`Add to ${field.label}`} onClick={() => onChange({ items: [...items, {}] }, false)}>
        <Plus /> Add
      </button>
    </div>
  )
}

function Record({ field, value, notes, onChange }: ControlProps) {
  const prefix = useId()
  const items = (value ?? field.default)?.items ?? []
  const change = (key: string, part: Draft | undefined, settled: boolean) => {
    const changed = withItem(items, key, part)
    onChange(changed.length > 0 ? { items: changed } : undefined, settled)
  }
  return (
    <div className="record" role="group" aria-label={field.label}>
      {field.fields?.map((part, index) => (
        <div key={part.name} className="field">
          <label htmlFor={`${prefix}-${index}`}>
            {part.label} {!part.required && !part.default && <span className="faint optional">optional</span>}
          </label>
          {part.description && <p className="field-help">{part.description}</p>}
          <Part
            id={`${prefix}-${index}`}
            notes={notes && notesAt(notes, part.name)}
            field={part}
            value={items.find((item) => item.key === part.name)}
            onChange={(draft, settled) => change(part.name, draft, settled)}
          />
        </div>
      ))}
    </div>
  )
}

/** Sets or removes the item that has a key, leaving the others in their places. */
export function withItem(items: Draft[], key: string, item: Draft | undefined): Draft[] {
  const index = items.findIndex((other) => other.key === key)
  return items.toSpliced(index < 0 ? items.length : index, 1, ...(item ? [{ ...item, key }] : []))
}
