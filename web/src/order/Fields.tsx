import { KeyRound } from 'lucide-react'
import { useState } from 'react'
import { FormRow } from '../fields/FormRow'
import type { Field } from '../generated/core'
import { draftOf } from './drafts'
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
  const objection = answers.objectionTo(name)
  const [replacing, setReplacing] = useState(false)
  const hadSecret = form.kept.includes(name)
  const resting = answers.kept.includes(name) && !replacing && !value
  const keepIt = () => {
    setReplacing(false)
    answers.keep(name, true)
  }
  const secret = (
    <div className="kept">
      <KeyRound className="faint" />
      <span className="spacer muted">Set, and kept secret</span>
      <button type="button" className="button quiet" aria-label={`Replace ${label}`} onClick={() => setReplacing(true)}>
        Replace
      </button>
      {!field.required && (
        <button type="button" className="button quiet" aria-label={`Remove ${label}`} onClick={() => answers.keep(name, false)}>
          Remove
        </button>
      )}
    </div>
  )
  return (
    <FormRow
      field={field}
      filled
      value={value}
      objection={objection?.message}
      readings={objection?.readings}
      locked={form.locked.includes(name)}
      mark={form.asked.includes(name) && !objection && <span className="pill tone-accent">New</span>}
      instead={resting ? secret : undefined}
      onChange={(draft, settled) => answers.change(name, draft, settled)}
    >
      {hadSecret && !resting && (
        <button type="button" className="link" onClick={keepIt}>
          Keep the present value
        </button>
      )}
    </FormRow>
  )
}
