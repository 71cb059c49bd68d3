import { useState } from 'react'
import { FormRow } from '../fields/FormRow'
import { KeptSecret } from '../fields/KeptSecret'
import type { Field } from '../generated/core'
import { draftOf, keptIn } from './drafts'
import type { Answers } from './useAnswers'
import './order.css'

/** The fields of a form, or some of them, under the headings of their groups. */
export function Fields({ answers, fields = answers.form.fields }: { answers: Answers; fields?: Field[] }) {
  return [...Map.groupBy(fields, ({ group }) => group)].map(([group, members]) => (
    <div key={group ?? ''} className="inputs" role={group && 'group'} aria-label={group}>
      {group && <h2>{group}</h2>}
      {members.map((field) => (
        <Input key={field.name} answers={answers} field={field} />
      ))}
    </div>
  ))
}

function Input({ answers, field }: { answers: Answers; field: Field }) {
  const { name, label } = field
  const { form } = answers
  const value = draftOf(answers.values, name)
  const objections = answers.objectionsTo(name)
  const [replacing, setReplacing] = useState(false)
  const hadSecret = form.kept.includes(name)
  const resting = answers.kept.includes(name) && !replacing && !value
  const keepIt = () => {
    setReplacing(false)
    answers.keep(name, true)
  }
  const secret = <KeptSecret label={label} onReplace={() => setReplacing(true)} onRemove={field.required ? undefined : () => answers.keep(name, false)} />
  const present = draftOf(form.values, name)
  return (
    <FormRow
      field={field}
      filled
      value={value}
      objections={objections}
      locked={form.locked.includes(name)}
      mark={form.asked.includes(name) && objections.length === 0 && <span className="pill tone-accent">New</span>}
      instead={resting ? secret : undefined}
      onChange={(draft, settled) => answers.change(name, draft, settled)}
    >
      {hadSecret && !resting && (
        <button type="button" className="link" onClick={keepIt}>
          Keep the present value
        </button>
      )}
      {keptIn(value) < keptIn(present) && (
        <button type="button" className="link" onClick={() => answers.change(name, present, false)}>
          Go back to the present value, with its secrets
        </button>
      )}
    </FormRow>
  )
}
