import { Lock } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import type { Reading } from '../generated/core'
import { capitalized } from '../ui/format'
import { FieldControl } from './FieldControl'
import type { ControlProps } from './simple'

type Props = ControlProps & {
  objection?: string
  /** What the user may have meant, to choose from. */
  readings?: Reading[]
  locked?: boolean
  /** Stands beside the label. */
  mark?: ReactNode
  /** Takes the place of the control. */
  instead?: ReactNode
  children?: ReactNode
}

/** A field of a user's form: its label, its help, its control, and what is wrong with it. */
export function FormRow({ objection, readings, locked, mark, instead, children, ...control }: Props) {
  const id = useId()
  const { field, onChange } = control
  const errorId = objection && `${id}-error`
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
      {instead ?? <FieldControl {...control} id={id} errorId={errorId} />}
      <div className="field-note" aria-live="polite">
        {objection && (
          <p className="field-error" id={errorId} data-warning={readings ? true : undefined}>
            {capitalized(objection)}
          </p>
        )}
        {objection &&
          readings?.map(({ label, value }) => (
            <button key={label} type="button" className="button" onClick={() => onChange(value, true)}>
              {label}
            </button>
          ))}
      </div>
      {!objection && hints.length > 0 && <p className="field-help faint">{hints.join(' · ')}</p>}
      {locked && <p className="field-help faint">This was fixed when the service was first set up.</p>}
      {children}
    </fieldset>
  )
}
