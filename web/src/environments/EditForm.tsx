import type { ReactNode, SubmitEvent } from 'react'
import { Refusal } from '../ui/Refusal'
import { useAction } from '../ui/useAction'
import './environments.css'

type Props = { action: string; onSave(): Promise<unknown>; onDone(): void; children: ReactNode }

/** A form that takes a page, and stays to say why if saving fails. */
export function EditForm({ action, onSave, onDone, children }: Props) {
  const { run, busy, error } = useAction()
  const submit = (event: SubmitEvent) => {
    event.preventDefault()
    run(() => onSave().then(onDone))
  }
  return (
    <form className="panel padded stack roomy environment" onSubmit={submit}>
      {children}
      <Refusal error={error} />
      <div className="actions">
        <button type="button" className="button" onClick={onDone}>
          Cancel
        </button>
        <button className="button primary" disabled={busy}>
          {action}
        </button>
      </div>
    </form>
  )
}
