import { useCallback, useState } from 'react'
import { ApiError } from '../api/client'
import { withItem } from '../fields/FieldControl'
import type { Draft, Objection, Verdict } from '../generated/core'
import type { GivenInputs, InputForm } from '../generated/wire'
import { useLoad } from '../ui/useLoad'
import { draftOf, same, settingInWords, withKept } from './drafts'
import { useChecker } from './useChecker'

/** An input in words. It has `from` if it is being changed. */
export type Line = { name: string; label: string; from?: string; to: string }

export type Answers = ReturnType<typeof useAnswers>

/** The state of a form: what is filled in, and what the core and the server object to. */
export function useAnswers(form: InputForm, { name, workflow }: { name?: string; workflow?: string } = {}) {
  const ask = useChecker(form.definitions)
  const [values, setValues] = useState<Draft[]>(form.values)
  const [kept, setKept] = useState(form.kept)
  // A field that is merely still empty gets no complaint until the form is sent.
  const [sent, setSent] = useState(false)
  const [refused, setRefused] = useState<Objection[]>([])
  const [sentName, setSentName] = useState(name)
  const check = useCallback(() => ask('CheckForm', { values, kept, name, workflow }), [ask, values, kept, name, workflow])
  const verdict = useLoad(check)

  const isEdited = (key: string, drafts: Draft[]) => !same(draftOf(drafts, key), draftOf(form.values, key)) || form.kept.includes(key) !== kept.includes(key)

  /** Shows what was typed as it is understood, unless it has changed meanwhile. */
  const tidy = async (typed: Draft[]) => {
    const { understood } = await ask('CheckForm', { values: typed, workflow })
    setValues((now) => now.map((draft) => (same(draft, draftOf(typed, draft.key!)) && draftOf(understood, draft.key!)) || draft))
  }

  const change = (key: string, draft: Draft | undefined, settled: boolean) => {
    setValues((before) => (same(draftOf(before, key), draft) ? before : withItem(before, key, draft)))
    if (!same(draftOf(values, key), draft)) setRefused([])
    if (settled && draft && !same(draft, draftOf(form.values, key))) tidy([{ ...draft, key }]).catch(() => undefined) // the check says why
  }

  /** Gives only what has been edited, so that all else stays exactly as it is. */
  const given = ({ texts }: Verdict): Required<GivenInputs> => {
    const edited = form.fields.map((field) => field.name).filter((key) => isEdited(key, values))
    return {
      inputTexts: Object.fromEntries(edited.filter((key) => Object.hasOwn(texts, key)).map((key) => [key, texts[key]!])),
      inputs: Object.fromEntries(edited.filter((key) => !Object.hasOwn(texts, key) && !kept.includes(key)).map((key) => [key, null])),
    }
  }

  const lines = ({ understood }: Verdict): Line[] =>
    form.fields.map((field) => ({
      name: field.name,
      label: field.label,
      to: settingInWords(field, { values: understood, kept }),
      from: isEdited(field.name, values) ? settingInWords(field, form) : undefined,
    }))

  /** Checks the form, and hands it to `send` if nothing is wrong. Otherwise it leads to the first field that is. */
  const submit = async (element: HTMLFormElement, send: (inputs: Required<GivenInputs>, lines: Line[]) => Promise<unknown>) => {
    setSent(true)
    setSentName(name)
    setRefused([])
    const final = await check()
    const first = final.objections[0]
    if (first) return focusOn(element, final.objections)
    try {
      await send(given(final), lines(final))
    } catch (error) {
      const fields = objectionsOf(error, form)
      if (fields.length === 0) throw error
      setRefused(fields)
      focusOn(element, fields)
    }
  }

  const objectionsTo = (key: string) => [...(verdict.value?.objections ?? []), ...(name === sentName ? refused : [])].filter(({ field, missing }) => field === key && (sent || !missing))

  /** Takes a secret's present value away, or gives it back. */
  const keep = (key: string, keeps: boolean) => {
    setKept((before) => [...before.filter((other) => other !== key), ...(keeps ? [key] : [])])
    change(key, undefined, false)
  }

  const fill = (drafts: Draft[]) => {
    const filled = drafts.map((draft) => withKept(draft, draftOf(values, draft.key!)))
    setValues((before) => filled.reduce((all, draft) => withItem(all, draft.key!, draft), before))
    setRefused([])
    return tidy(filled)
  }

  return { form, values, kept, ask, check, change, keep, fill, submit, objectionsTo, failure: verdict.error }
}

/** Gives a refusal of the server's as objections, if all that it says is about fields of the form. The name's field is ''. */
function objectionsOf(error: unknown, form: InputForm): Objection[] {
  if (!(error instanceof ApiError)) return []
  if (error.code === 'name-in-use') return [{ field: '', message: 'your team has a service of that name already' }]
  return error.fields.every(({ field }) => form.fields.some(({ name }) => name === field)) ? error.fields : []
}

function focusOn(form: HTMLFormElement, objections: Objection[]) {
  const row = [...form.querySelectorAll<HTMLElement>('[data-input]')].find(({ dataset }) => objections.some(({ field }) => field === dataset.input))
  row?.closest('details')?.setAttribute('open', '')
  const control = row?.querySelector<HTMLElement>('[aria-invalid=true]') ?? row?.querySelector<HTMLElement>('input, select, textarea, button')
  control?.focus({ preventScroll: true })
  control?.scrollIntoView({ block: 'center' })
}
