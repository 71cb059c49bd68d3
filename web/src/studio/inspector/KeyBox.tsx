import { useState } from 'react'
import { TextBox } from '../../fields/simple'
import type { Row } from '../../generated/core'

/** What is being typed shows in place of a row's key, until the text gives another. */
export function useKey(row: Row) {
  const [typed, setTyped] = useState<{ over?: string; key: string }>()
  if (typed && typed.over !== row.key) setTyped(undefined)
  return [typed?.key ?? row.key ?? '', (key: string) => setTyped({ over: row.key, key })] as const
}

type Props = { row: Row; text: string; onType(key: string): void; onSettle(): void }

/** The key of an entry of a map. */
export function KeyBox({ row, text, onType, onSettle }: Props) {
  return (
    <TextBox
      field={{ name: 'key', label: `Key of ${row.name}`, type: 'string', control: 'text', required: true, unset: 'Key' }}
      value={{ text }}
      onChange={(draft, settled) => (settled ? text !== (row.key ?? '') && onSettle() : onType(draft?.text ?? ''))}
    />
  )
}
