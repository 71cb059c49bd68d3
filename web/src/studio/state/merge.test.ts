import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { ProjectFile, Source } from '../../project/files'
import { hunks, linesOf } from '../../project/lines'
import { History } from './History'
import { type Choice, merge } from './merge'

fc.configureGlobal({ seed: 1, numRuns: 2000 })

const text = (content: string): ProjectFile => ({ text: content, encoding: 'utf-8' })
const project = (files: Record<string, ProjectFile>): Source => ({ entry: 'a', others: [], files: new Map(Object.entries(files)) })
const source = (content: string) => project({ a: text(content) })

function merged(base: string, mine: string, theirs: string, choice: Choice = 'mine') {
  const { source: result, conflicts } = merge(source(base), source(mine), source(theirs), () => choice)
  return { text: result.files.get('a')!.text!, conflicts: conflicts.length }
}

const anyText = fc.string({ unit: fc.constantFrom('a\n', 'b\n', 'c\r\n', '\n', 'd', '\r') })

test('hunks lead from one text to the other', () => {
  fc.assert(
    fc.property(anyText, anyText, (before, after) => {
      const lines = linesOf(before)
      for (const { from, to, lines: added } of hunks(lines, linesOf(after)).reverse()) lines.splice(from, to - from, ...added)
      expect(lines.join('')).toBe(after)
    }),
  )
})

/** Each line of the base is kept, deleted, changed, or followed by a new one. Every new line is unlike any other. */
const script = fc.array(fc.constantFrom('keep', 'keep', 'keep', 'delete', 'change', 'add'), { minLength: 8, maxLength: 8 })
const base = Array.from({ length: 8 }, (_, n) => `line ${n}\n`)
const edited = (steps: string[], who: string) => base.flatMap((line, n) => ({ keep: [line], change: [`${who} ${n}\n`], add: [line, `${who} ${n}\n`] })[steps[n]!] ?? [])

test('a merge drops no new line unless that is chosen, and is the same from both sides', () => {
  fc.assert(
    fc.property(script, script, (my, their) => {
      const [mine, theirs] = [edited(my, 'mine'), edited(their, 'theirs')]
      const result = merged(base.join(''), mine.join(''), theirs.join(''), 'both')
      const lines = linesOf(result.text)
      expect(lines).toEqual(expect.arrayContaining([...mine, ...theirs].filter((line) => !base.includes(line))))
      const mirrored = merged(base.join(''), theirs.join(''), mine.join(''), 'both')
      expect(mirrored.conflicts).toBe(result.conflicts)
      if (result.conflicts > 0) return
      expect(mirrored.text).toBe(result.text)
      expect(lines.filter((line) => base.includes(line))).toEqual(base.filter((line) => mine.includes(line) && theirs.includes(line)))
    }),
  )
})

test.each([
  ['neighbouring lines', 'a\r\nb\r\n', 'A\r\nb\r\n', 'a\r\nB\r\n', 'A\r\nB\r\n', 0],
  ['the same change', 'a\nb\nc\n', 'A\nb\nc\n', 'A\nb\nC\n', 'A\nb\nC\n', 0],
  ['the same line', 'a\n', 'mine\n', 'theirs\n', 'theirs\nmine\n', 1],
  ['a line added to what was deleted', 'x:\n  p\ny:\n  q\n', 'x:\n  p\ny:\n  q\n  r\n', 'x:\n  p\n', 'x:\n  p\ny:\n  q\n  r\n', 1],
  ['a last line without an end', 'a', 'mine', 'theirs', 'theirs\nmine', 1],
])('merges %s', (_, old, mine, theirs, want, conflicts) => {
  expect(merged(old, mine, theirs, 'both')).toEqual({ text: want, conflicts })
})

test('a binary file that both changed, and a file that one deleted, are conflicts', () => {
  const binary = (digest: string): ProjectFile => ({ digest, size: 1 })
  const a = text('')
  const result = merge(project({ a, b: binary('0'), c: text('old') }), project({ a, b: binary('1'), c: text('new') }), project({ a, b: binary('2') }), () => 'both')
  expect(result.conflicts.map(({ path }) => path)).toEqual(['b', 'c'])
  expect(result.source).toEqual(project({ a, b: binary('2'), 'b.conflict-1': binary('1'), c: text('new') }))
})

test('undo leaves the work of others in place', () => {
  const history = new History()
  history.record(source('a\nb\nc\n'), source('mine\nb\nc\n'), false)
  const undone = history.undo(source('mine\nb\ntheirs\n'))
  expect(undone).toEqual(source('a\nb\ntheirs\n'))
  expect(history.redo(undone as Source)).toEqual(source('mine\nb\ntheirs\n'))
  expect(history.undo(source('theirs too\nb\ntheirs\n'))).toBe('entangled')
})

test('undo and redo give back the very sources', () => {
  fc.assert(
    fc.property(fc.array(anyText, { minLength: 1 }), (texts) => {
      const [history, sources] = [new History(), texts.map(source)]
      sources.slice(1).forEach((after, n) => history.record(sources[n]!, after, false))
      for (let n = sources.length - 1; n > 0; n--) expect(history.undo(sources[n]!)).toBe(sources[n - 1])
      for (let n = 1; n < sources.length; n++) expect(history.redo(sources[n - 1]!)).toBe(sources[n])
    }),
  )
})

test('a file that one made the entry outlasts its deletion by the other', () => {
  const base = project({ a: text('1'), b: text('2') })
  const [promoted, deleted] = [{ ...base, entry: 'b' }, project({ a: text('1') })]
  for (const { source: result } of [merge(base, promoted, deleted), merge(base, deleted, promoted)]) expect(result).toEqual(promoted)
})
