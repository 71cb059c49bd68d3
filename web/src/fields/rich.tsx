import { Paperclip, X } from 'lucide-react'
import { type CSSProperties, useState } from 'react'
import { bytesOf, toBase64 } from '../project/encoding'
import { FilePicker } from '../ui/FilePicker'
import { IconButton } from '../ui/IconButton'
import { report } from '../ui/Toasts'
import { emptyValue, isEmptyValue } from './empty'
import { type ControlProps, labelling, TextBox } from './simple'
import { fileInWords, instantOf, zoneInWords } from './words'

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

/** A day and, if one is wanted, a time. A value keeps its time zone, and a new one is in UTC. */
export function DateBox(props: ControlProps) {
  const { field, value, onChange } = props
  const instant = instantOf(value?.text ?? '')
  // A half-typed day or time counts as empty, and the rest must outlast that.
  const [held, setHeld] = useState({ time: '', zone: 'Z' })
  if (!instant || value?.yaml) return <TextBox {...props} />
  const { day } = instant
  const time = day ? instant.time : held.time
  const { zone } = instant.time ? instant : held
  const zoneName = zoneInWords(zone)
  const change = (newDay: string, newTime: string) => {
    setHeld({ time: newTime, zone })
    onChange(newDay ? { text: newTime ? `${newDay}T${newTime.padEnd(8, ':00')}${zone}` : newDay } : undefined, false)
  }
  return (
    <div className="joined date">
      <input {...labelling(props)} type="date" className="input" value={day} onChange={({ target }) => change(target.value, time)} />
      <input
        type="time"
        className="input"
        aria-label={`Time of ${field.label}, in ${zoneName}`}
        step={time.length > 5 ? 'any' : undefined}
        disabled={!day}
        value={time}
        onChange={({ target }) => change(day, target.value)}
      />
      <span className="faint">{zoneName}</span>
    </div>
  )
}

/** In Base64, a larger file would leave little room in a request. */
const maxFileSize = 512 << 10

/** Bytes, which are taken from a file. */
export function BytesBox({ field, value, onChange }: ControlProps) {
  const pick = async ([file]: File[]) => {
    if (!file) return
    if (file.size === 0 || file.size > maxFileSize) throw new Error(`“${file.name}” is ${file.size === 0 ? 'empty' : 'larger than 512 KiB'}.`)
    onChange({ text: toBase64(await bytesOf(file)) }, true)
  }
  const shown = (value ?? field.default)?.text
  return (
    <div className="joined bytes">
      <FilePicker label={`Choose a file for ${field.label}`} className="button" onPick={(files) => pick(files).catch(report)}>
        <Paperclip /> Choose a file
      </FilePicker>
      <span className="muted spacer">{shown ? fileInWords(shown) : 'No file'}</span>
      {value && value.text !== field.default?.text && <IconButton icon={X} label={`Remove the file of ${field.label}`} onClick={() => onChange(undefined, true)} />}
    </div>
  )
}
