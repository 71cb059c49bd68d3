import type { CSSProperties } from 'react'
import { emptyValue, isEmptyValue } from './empty'
import { type ControlProps, labelling, TextBox } from './simple'

/** A text that tells being left empty from being left to its default. */
export function EmptiableBox(props: ControlProps) {
  const { field, value, onChange } = props
  const empty = isEmptyValue(field, value)
  // Leaving the box, which shows nothing, must not bring the default back.
  const shown: ControlProps = empty ? { ...props, field: { ...field, default: undefined, unset: 'Empty' }, value: undefined, onChange: (draft, settled) => draft && onChange(draft, settled) } : props
  return (
    <>
      <TextBox {...shown} />
      {field.emptiable && (empty || !value?.text) && (
        <button type="button" className="link" onClick={() => onChange(empty ? undefined : emptyValue(field), true)}>
          {empty ? 'Use the default' : 'Leave it empty instead'}
        </button>
      )}
    </>
  )
}

/** A whole number of a short range: slid to, or typed. */
export function SliderBox(props: ControlProps) {
  const { field, value, onChange } = props
  const { min, max } = field.slider!
  const number = Math.min(Math.max(Number((value ?? field.default)?.text) || 0, min), max)
  return (
    <div className="slider">
      <TextBox {...props} />
      <input
        type="range"
        aria-label={`Slider of ${field.label}`}
        min={min}
        max={max}
        value={number}
        style={{ '--part': `${(100 * (number - min)) / (max - min)}%` } as CSSProperties}
        onChange={({ target }) => onChange({ text: target.value }, true)}
      />
    </div>
  )
}

/** A day and, if one is wanted, a time in UTC. What these controls cannot hold, such as another time zone, stays text. */
export function DateBox(props: ControlProps) {
  const { field, value, onChange } = props
  const parts = /^(?:(\d{4,6}-\d\d-\d\d)(?:T(\d\d:\d\d):00Z)?)?$/.exec(value?.text ?? '')
  if (!parts || value?.yaml) return <TextBox {...props} />
  const [, day = '', time = ''] = parts
  const change = (newDay: string, newTime: string) => onChange(newDay ? { text: newTime ? `${newDay}T${newTime}:00Z` : newDay } : undefined, false)
  return (
    <div className="joined date">
      <input {...labelling(props)} type="date" className="input" value={day} onChange={({ target }) => change(target.value, time)} />
      <input type="time" className="input" aria-label={`Time of ${field.label}, in UTC`} disabled={!day} value={time} onChange={({ target }) => change(day, target.value)} />
      <span className="faint">UTC</span>
    </div>
  )
}
