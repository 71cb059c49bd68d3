import { isEmptyValue } from '../fields/empty'
import { fileInWords, instantInWords } from '../fields/words'
import type { Draft, Field } from '../generated/core'

export const draftOf = (drafts: Draft[], name: string) => drafts.find(({ key }) => key === name)

/** Tells whether two controls hold the same. */
export function same(a?: Draft, b?: Draft): boolean {
  if (!a || !b) return a === b
  const [mine, others] = [a.items ?? [], b.items ?? []]
  const alike = (item: Draft, index: number) => (item.key ?? '') === (others[index]!.key ?? '') && same(item, others[index])
  return (a.text ?? '') === (b.text ?? '') && !a.yaml === !b.yaml && mine.length === others.length && mine.every(alike)
}

/** Counts the secrets in a draft that stay on the server. */
export const keptIn = (draft?: Draft): number => (draft?.kept ? 1 : (draft?.items ?? []).reduce((sum, item) => sum + keptIn(item), 0))

const onlyKept = (draft: Draft): boolean => draft.kept ?? (keptIn(draft) > 0 && draft.items!.every(onlyKept))

const withoutKept = (draft: Draft): Draft => ({ ...draft, items: draft.items?.filter((item) => !onlyKept(item)).map(withoutKept) })

/** A file has no secrets, so what is loaded from one keeps those of the present value. A row of a list does if it is otherwise unchanged. */
export function withKept(loaded: Draft, present?: Draft): Draft {
  if (!loaded.items || !present?.items) return loaded
  if (same(withoutKept(present), loaded)) return present
  const unused = new Set(present.items)
  const items = loaded.items.map((item) => {
    const former = [...unused].find((other) => (item.key ? other.key === item.key : same(withoutKept(other), item)))
    if (former) unused.delete(former)
    return withKept(item, former)
  })
  return { ...loaded, items: [...items, ...[...unused].filter((item) => item.key && onlyKept(item))] }
}

export const mask = '••••••••'

/** Shows what a control holds as text, without its secrets. */
export function inWords(field: Field | undefined, draft: Draft | undefined, nested = false): string {
  if (!draft || !field) return ''
  if (isEmptyValue(field, draft)) return 'Empty'
  if (field.control === 'secret' || draft.kept || (draft.yaml && hasSecret(field))) return mask
  if (field.control === 'boolean') return draft.text === 'true' ? 'Yes' : 'No'
  if (field.control === 'date' && draft.text) return instantInWords(draft.text)
  if (field.control === 'bytes' && draft.text) return fileInWords(draft.text)
  const items = (draft.items ?? []).flatMap((item) => {
    const part = field.entry ?? field.fields?.find(({ name }) => name === item.key)
    const text = inWords(part, item, true)
    const shown = nested && item.items?.length ? `(${text})` : text
    return text ? [item.key ? `${part?.label || item.key}: ${shown}` : shown] : []
  })
  return draft.text ?? items.join(!nested && draft.items?.some((item) => item.key || item.items) ? '\n' : ', ')
}

/** Shows what a form holds for one of its fields, or else the default. */
export function settingInWords(field: Field, { values, kept }: { values: Draft[]; kept: string[] }): string {
  const isKept = kept.includes(field.name)
  return inWords(field, draftOf(values, field.name) ?? (isKept ? undefined : field.default)) || (isKept ? mask : '')
}

const hasSecret = (field: Field): boolean => field.control === 'secret' || [...(field.fields ?? []), ...(field.entry ? [field.entry] : [])].some(hasSecret)
