import { ApiError } from '../api/client'
import { capitalized, messageOf } from './format'
import { Notice } from './Notice'

function details(error: unknown): string[] {
  if (!(error instanceof ApiError)) return []
  const fields = error.fields.map(({ field, message }) => `${field}: ${message}`)
  const mistakes = error.diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message)
  return (fields.length > 0 ? fields : mistakes).filter((detail) => !error.message.includes(detail))
}

/** Says why something that the user asked for was not done. It shows nothing without an error. */
export function Refusal({ error }: { error: unknown }) {
  if (error === undefined) return null
  return <Notice tone="error">{[messageOf(error), ...details(error)].map(capitalized).join('\n')}</Notice>
}
