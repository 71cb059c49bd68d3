import { type ReactNode, useId, useState } from 'react'
import { Refusal } from './Refusal'
import { useAction } from './useAction'

type DialogProps = { title: string; onClose(): void; children: ReactNode }

const showModal = (dialog: HTMLDialogElement | null) => dialog?.showModal()

export function Dialog({ title, onClose, children }: DialogProps) {
  const heading = useId()
  return (
    <dialog ref={showModal} className="dialog" aria-labelledby={heading} onClose={onClose}>
      <h2 id={heading}>{title}</h2>
      {children}
    </dialog>
  )
}

type ConfirmProps = DialogProps & { action: string; danger?: boolean; onConfirm(): Promise<unknown> }

/** Asks before doing something, and stays open to say why if that fails. */
export function Confirm({ title, action, danger, onConfirm, onClose, children }: ConfirmProps) {
  const { run, busy, error } = useAction()
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault()
          run(() => onConfirm().then(onClose))
        }}
      >
        {children}
        <Refusal error={error} />
        <div className="actions">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button className={danger ? 'button danger' : 'button primary'} disabled={busy}>
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  )
}

type PromptProps = { title: string; label: string; help?: string; action: string; initial?: string; onSubmit(text: string): Promise<unknown>; onClose(): void }

/** Asks for one line of text. */
export function Prompt({ label, help, initial = '', onSubmit, ...dialog }: PromptProps) {
  const [text, setText] = useState(initial)
  return (
    <Confirm {...dialog} onConfirm={() => onSubmit(text.trim())}>
      <label className="field">
        <span className="field-label">{label}</span>
        <input className="input" required value={text} onChange={(event) => setText(event.target.value)} onFocus={(event) => event.target.select()} />
        {help && <span className="field-help">{help}</span>}
      </label>
    </Confirm>
  )
}
