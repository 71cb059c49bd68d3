import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import type { Change } from '../../generated/core'
import { bytesOf, decode, encode } from '../../project/encoding'
import type { Source } from '../../project/files'
import { withChanges } from './edits'
import { History } from './History'

/** A file's bytes in base 64, and the edits that the core made of it, each with the text that it led to. */
type Record = { path: string; bytes: string; steps: { changes: Change[]; text: string }[] }

// The corpus test of core/studio writes the records, and runs this.
const records = process.env.LIBRETTO_RECORDS

test.runIf(records)('opening changes no byte, and undo and redo restore the exact bytes', { timeout: 300_000 }, async () => {
  for (const { path, bytes, steps } of JSON.parse(readFileSync(records!, 'utf8')) as Record[]) {
    const stored = async ({ files }: Source) => {
      const file = files.get(path)!
      return file.text === undefined ? undefined : Buffer.from(await bytesOf(encode(file))).toString('base64')
    }
    const history = new History()
    let source: Source = { entry: path, others: [], files: new Map([[path, decode(Buffer.from(bytes, 'base64'))!]]) }
    const states = [await stored(source)]
    expect(states[0], path).toBe(bytes)
    for (const { changes, text } of steps) {
      const edited = withChanges(source, changes)
      expect(edited.files.get(path)!.text, path).toBe(text)
      history.record(source, edited, false)
      source = edited
      states.push(await stored(source))
    }
    for (const state of states.slice(0, -1).reverse()) {
      source = history.undo(source) as Source
      expect(await stored(source), path).toBe(state)
    }
    for (const state of states.slice(1)) {
      source = history.redo(source) as Source
      expect(await stored(source), path).toBe(state)
    }
  }
})
