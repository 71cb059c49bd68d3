import type { Draft, Field } from '../generated/core'

export const draftOf = (drafts: Draft[], name: string) => drafts.find(({ key }) => key === name)

/** Tells whether two controls hold the same. */
export function same(a?: Draft, b?: Draft): boolean {
  if (!a || !b) return a === b
  const [mine, others] = [a.items ?? [], b.items ?? []]
  const alike = (item: Draft, index: number) => (item.key ?? '') === (others[index]!.key ?? '') && same(item, others[index])
  return (a.text ?? '') === (b.text ?? '') && !a.yaml === !b.yaml && mine.length === others.length && mine.every(alike)
}

export const mask = '••••••••'

/** Shows what a control holds as text, without its secrets. */
export function inWords(field: Field | undefined, draft: Draft | undefined, nested = false): string {
  if (!draft || !field) return ''
  if (field.control === 'secret' || (draft.yaml && hasSecret(field))) return mask
  if (field.control === 'boolean') return draft.text === 'true' ? 'Yes' : 'No'
  const items = (draft.items ?? []).flatMap((item) => {
    const part = field.entry ?? field.fields?.find(({ name }) => name === item.key)
    const text = inWords(part, item, true)
    const shown = nested && item.items?.length ? `(${text})` : text
    return text ? [item.key ? `${part?.label || item.key}: ${shown}` : shown] : []
  })
  return draft.text ?? items.join(!nested && draft.items?.some((item) => item.key || item.items) ? '\n' : ', ')
}

const hasSecret = (field: Field): boolean => field.control === 'secret' || [...(field.fields ?? []), ...(field.entry ? [field.entry] : [])].some(hasSecret)
