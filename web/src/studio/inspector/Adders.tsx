import { Plus } from 'lucide-react'
import { type ReactNode, type SubmitEvent, useId, useState } from 'react'
import { FieldControl, withItem } from '../../fields/FieldControl'
import type { Adder, Draft } from '../../generated/core'
import { Refusal } from '../../ui/Refusal'
import { useAction } from '../../ui/useAction'
import { useSession } from '../state/context'
import { openApart, revise } from './place'

/** A heading with a button for each way to add below it, and the form of the one that was pressed. */
export function Adders({ adders, children }: { adders: Adder[]; children: ReactNode }) {
  const [chosen, choose] = useState<string>()
  const adder = adders.find(({ label }) => label === chosen)
  return (
    <>
      <div className="section-head">
        {children}
        {adders.map(({ label }) => (
          <button key={label} className="button quiet" aria-expanded={label === chosen} onClick={() => choose(label === chosen ? undefined : label)}>
            <Plus /> {label}
          </button>
        ))}
      </div>
      {adder && <AdderForm key={adder.label} adder={adder} onClose={() => choose(undefined)} />}
    </>
  )
}

function enter(form: HTMLFormElement | null) {
  const opener = document.activeElement
  form?.querySelector<HTMLElement>('input, select')?.focus()
  form?.scrollIntoView({ block: 'nearest' })
  return () => void (opener instanceof HTMLElement && form?.contains(document.activeElement) && opener.focus())
}

function AdderForm({ adder, onClose }: { adder: Adder; onClose(): void }) {
  const id = useId()
  const session = useSession()
  const [items, setItems] = useState<Draft[]>([])
  const { run, busy, error } = useAction()
  const answer = (name: string) => items.find(({ key }) => key === name)
  const submit = (event: SubmitEvent) => {
    event.preventDefault()
    run(async () => {
      await revise(session, { address: adder.address, adder: adder.label, value: { items } })
      onClose()
      if (adder.opens) openApart(session, [...adder.opens, answer(adder.fields[0]!.name)!.text!.trim()])
    })
  }
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the keys come from its controls
    <form className="adder" aria-label={adder.label} ref={enter} onSubmit={submit} onKeyDown={({ key }) => key === 'Escape' && onClose()}>
      {adder.fields.map((field) => (
        <div key={field.name} className="setting" data-answer={field.name}>
          <label htmlFor={id + field.name}>{field.label}</label>
          <FieldControl id={id + field.name} field={field} value={answer(field.name)} onChange={(draft) => setItems((before) => withItem(before, field.name, draft))} />
        </div>
      ))}
      <Refusal error={error} />
      <div className="actions">
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
        <button className="button primary" disabled={busy}>
          {adder.label}
        </button>
      </div>
    </form>
  )
}
