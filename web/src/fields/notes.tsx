import type { Draft, Field, Objection } from '../generated/core'
import { capitalized } from '../ui/format'

/** An objection on its way to the control that it is about. `at` is what is left of the way. */
export type Note = Pick<Objection, 'message' | 'brief' | 'at'> & { choices?: { label: string; choose(): void }[] }

/** The notes for one row of a list or map, or for one field of a record. */
export const notesAt = (notes: Note[] = [], step: string) => notes.filter(({ at }) => at?.[0] === step).map((note) => ({ ...note, at: note.at!.slice(1) }))

/** The notes that a control must show itself, since none of its parts will. */
export function ownNotes(notes: Note[] = [], field: Field, value: Draft | undefined) {
  const shown = value ?? field.default
  const steps = shown?.yaml ? [] : (field.fields?.map(({ name }) => name) ?? shown?.items?.map((_, index) => String(index)) ?? [])
  return notes.filter(({ at }) => !at?.length || !steps.includes(at[0]!))
}

/** What is wrong with a control, and what may have been meant. */
export function Notes({ id, notes }: { id: string; notes: Note[] }) {
  return (
    <div className="field-note" id={id} aria-live="polite">
      {notes.flatMap(({ message, brief, at, choices = [] }) => [
        <p key={message} className="field-error" data-warning={choices.length > 0 || undefined}>
          {capitalized((!at?.length && brief) || message)}
        </p>,
        ...choices.map(({ label, choose }) => (
          <button key={label} type="button" className="button" onClick={choose}>
            {label}
          </button>
        )),
      ])}
    </div>
  )
}
