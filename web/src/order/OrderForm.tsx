import { ArrowRight } from 'lucide-react'
import { type SubmitEvent, useCallback, useId, useState } from 'react'
import { createPlan } from '../api/deployments'
import type { Core } from '../core/Core'
import { EnvironmentChoice } from '../environments/EnvironmentChoice'
import { FieldControl, withItem } from '../fields/FieldControl'
import type { ControlProps } from '../fields/simple'
import type { Draft, Field, Form } from '../generated/core'
import type { DeploymentPlan, Project } from '../generated/wire'
import { capitalized } from '../ui/format'
import { Refusal } from '../ui/Refusal'
import { useAction } from '../ui/useAction'
import { useLoad } from '../ui/useLoad'

/** A service that can be ordered, and the core that checks its inputs. */
export type Offer = { project: Project; revision: number; form: Form; core: Core }

const nameField: Field = {
  name: '',
  label: 'Name of the deployment',
  description: 'How it appears in the list of deployments.',
  type: 'string',
  control: 'text',
  required: true,
}

const suggestedName = (title: string) => title.toLowerCase().match(/[a-z0-9]+/g)?.join('-').slice(0, 64) ?? 'service'

export function OrderForm({ offer, onPlanned }: { offer: Offer; onPlanned(plan: DeploymentPlan): void }) {
  const { project, revision, form, core } = offer
  const [name, setName] = useState<Draft | undefined>({ text: suggestedName(project.name) })
  const [environment, setEnvironment] = useState('')
  const [values, setValues] = useState<Draft[]>([])
  // A field that is merely still empty gets no complaint until the form is sent.
  const [sent, setSent] = useState(false)
  const chosenName = name?.text?.trim() ?? ''
  const check = useCallback(() => core.call('CheckForm', { values, name: chosenName }), [core, values, chosenName])
  const verdict = useLoad(check)
  const { run, busy, error } = useAction()

  const submit = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault()
    const element = event.currentTarget
    setSent(true)
    run(async () => {
      const { objections, texts } = await check()
      if (objections.length > 0) return element.querySelector<HTMLElement>('[aria-invalid=true]')?.focus()
      onPlanned(await createPlan({ name: chosenName, create: true, project: project.id, revision, environment, inputTexts: texts }))
    })
  }

  const objections = verdict.value?.objections ?? []
  const failure = error ?? verdict.error
  return (
    <form className="panel padded stack roomy" noValidate onSubmit={submit}>
      <FormRow field={nameField} value={name} objection={objections.find(({ field }) => field === nameField.name)?.message} onChange={setName} />
      <EnvironmentChoice value={environment} onChange={setEnvironment} />
      {form.fields.length > 0 && <hr />}
      {form.fields.map((field) => {
        const value = values.find((item) => item.key === field.name)
        const objection = objections.find((item) => item.field === field.name)
        return (
          <FormRow
            key={field.name}
            field={field}
            value={value}
            objection={value || sent ? objection?.message : undefined}
            onChange={(draft) => setValues((before) => withItem(before, field.name, draft))}
          />
        )
      })}
      <Refusal error={failure} />
      <div className="actions">
        <span className="muted spacer">Nothing runs until you have seen the plan.</span>
        <button className="button primary" disabled={busy}>
          Review the plan <ArrowRight />
        </button>
      </div>
    </form>
  )
}

export function FormRow({ objection, ...control }: ControlProps & { objection?: string }) {
  const id = useId()
  const { field } = control
  const errorId = objection && `${id}-error`
  return (
    <div className="field" data-input={field.name}>
      <label className="field-label" htmlFor={id}>
        {field.label} {!field.required && !field.default && <span className="faint">optional</span>}
      </label>
      {field.description && <p className="field-help">{field.description}</p>}
      <FieldControl {...control} id={id} errorId={errorId} />
      {objection ? (
        <p className="field-error" id={errorId}>
          {capitalized(objection)}
        </p>
      ) : (
        field.rules && <p className="field-help faint">{capitalized(field.rules.join('; '))}</p>
      )}
    </div>
  )
}
