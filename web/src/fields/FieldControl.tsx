import { ArrowUp, Plus, X } from 'lucide-react'
import { useId } from 'react'
import type { Draft } from '../generated/core'
import { IconButton } from '../ui/IconButton'
import { FileBox } from './FileBox'
import { DateBox, SliderBox } from './rich'
import { Choice, type ControlProps, Scalar, Switch, TextBox } from './simple'
import './fields.css'

/** The control that fits a field. The inspector and the order form share it. */
export function FieldControl(props: ControlProps) {
  const shown = props.value ?? props.field.default
  if (shown?.yaml) return <TextBox {...props} />
  switch (props.field.control) {
    case 'boolean':
      // A switch has no position for "not answered".
      return props.field.default ? <Switch {...props} /> : <Choice {...props} field={{ ...props.field, choices: ['true', 'false'] }} />
    case 'choice':
      return <Choice {...props} />
    case 'number':
      return props.field.slider ? <SliderBox {...props} /> : <TextBox {...props} />
    case 'date':
      return <DateBox {...props} />
    case 'scalar':
      return <Scalar {...props} />
    case 'list':
    case 'map':
      return <Collection {...props} />
    case 'file':
      return <FileBox {...props} />
    case 'record':
      return <Record {...props} />
    default:
      return <TextBox {...props} />
  }
}

function Collection({ id, field, value, onChange }: ControlProps) {
  const items = (value ?? field.default)?.items ?? []
  const replace = (index: number, item: Draft, settled: boolean) => onChange({ items: items.with(index, item) }, settled)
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
            <FieldControl
              field={{ ...field.entry!, label }}
              value={item}
              onChange={(entry, settled) => replace(index, { ...entry, key: item.key }, settled)}
            />
            {field.control === 'list' && items.length > 1 && <IconButton icon={ArrowUp} label={`Move ${label} up`} disabled={index === 0} onClick={() => raise(index)} />}
            <IconButton icon={X} label={`Remove ${label}`} onClick={() => onChange({ items: items.toSpliced(index, 1) }, true)} />
          </div>
        )
      })}
      <button id={id} type="button" className="button quiet" aria-label={`Add to ${field.label}`} onClick={() => onChange({ items: [...items, {}] }, false)}>
        <Plus /> Add
      </button>
    </div>
  )
}

function Record({ field, value, onChange }: ControlProps) {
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
          <FieldControl
            id={`${prefix}-${index}`}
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
