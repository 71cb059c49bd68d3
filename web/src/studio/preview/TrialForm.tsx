import { RotateCcw } from 'lucide-react'
import { withItem } from '../../fields/FieldControl'
import { FormRow } from '../../fields/FormRow'
import type { Draft, Resolution } from '../../generated/core'
import { IconButton } from '../../ui/IconButton'
import { useAnswer } from '../state/useAnswer'

/** The form that a user of the service gets, as the design now stands. */
export function TrialForm({ values, onChange, resolution }: { values: Draft[]; onChange(values: Draft[]): void; resolution?: Resolution }) {
  const form = useAnswer('Form', {})
  return (
    <section>
      <header>
        <h2 className="spacer">The user’s form</h2>
        <IconButton icon={RotateCcw} label="Reset the inputs" disabled={values.length === 0} onClick={() => onChange([])} />
      </header>
      {form?.description && <p className="muted">{form.description}</p>}
      {form?.fields.length === 0 && <p className="muted">The service has no inputs, so there is nothing to fill in. Turn a value into an input, and it appears here.</p>}
      {form?.fields.map((field) => {
        const madeUp = resolution?.madeUp.find(({ name }) => name === field.name)
        return (
          <div key={field.name}>
            <FormRow
              field={field}
              value={values.find(({ key }) => key === field.name)}
              objections={resolution?.objections.filter((objection) => objection.field === field.name)}
              onChange={(draft) => onChange(withItem(values, field.name, draft))}
            />
            {madeUp && <p className="field-help faint two-lines">Required. The preview uses “{madeUp.text}” for now.</p>}
          </div>
        )
      })}
    </section>
  )
}
