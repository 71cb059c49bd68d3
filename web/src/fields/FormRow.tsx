import { Lock } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import type { Objection } from '../generated/core'
import { capitalized } from '../ui/format'
import { FieldControl } from './FieldControl'
import { Notes, ownNotes } from './notes'
import type { ControlProps } from './simple'

type Props = ControlProps & {
  objections?: Objection[]
  locked?: boolean
  /** Stands beside the label. */
  mark?: ReactNode
  /** Takes the place of the control. */
  instead?: ReactNode
  children?: ReactNode
}

/** A field of a user's form: its label, its help, its control, and what is wrong with it. */
export function FormRow({ objections = [], locked, mark, instead, children, ...control }: Props) {
  const id = useId()
  const { field, value, onChange } = control
  const notes = objections.map((objection) => ({ ...objection, choices: objection.readings?.map((reading) => ({ label: reading.label, choose: () => onChange(reading.value, true) })) }))
  const own = instead ? notes : ownNotes(notes, field, value)
  const rules = locked || instead ? [] : (field.rules ?? [])
  const hints = [...(rules.length > 0 ? [capitalized(rules.join('; '))] : []), ...(field.immutable && !locked ? ['Cannot be changed later'] : [])]
  return (
    <fieldset className="field form-row" data-input={field.name} disabled={locked} role="presentation">
      <div className="field-head">
        <label className="field-label" htmlFor={id}>
          {field.label} {!field.required && !field.default && !field.unset && <span className="faint">optional</span>}
        </label>
        {mark}
        {locked && (
          <span className="tag">
            <Lock /> Locked
          </span>
        )}
      </div>
      {field.description && <p className="field-help">{field.description}</p>}
      {instead ?? <FieldControl {...control} id={id} errorId={own.length > 0 ? `${id}-error` : undefined} notes={notes} />}
      <Notes id={`${id}-error`} notes={own} />
      {own.length === 0 && hints.length > 0 && <p className="field-help faint">{hints.join(' · ')}</p>}
      {locked && <p className="field-help faint">This was fixed when the service was first set up.</p>}
      {children}
    </fieldset>
  )
}
