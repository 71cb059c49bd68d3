import { expect, test } from 'vitest'
import type { Source } from '../../project/files'
import { summary } from './summary'

const project = (files: Record<string, string>, entry = 'a'): Source => ({
  entry,
  others: [],
  files: new Map(Object.entries(files).map(([path, text]) => [path, { text, encoding: 'utf-8' }])),
})

test.each([
  [project({ a: '1', b: '2', c: '' }), 'Added c'],
  [project({ a: '1' }), 'Deleted b'],
  [project({ a: '3', b: '4' }), 'Changed a and 1 more'],
  [project({ a: 'c', c: '2' }), 'Replaced b by c'],
  [project({ a: '1', b: '2' }, 'b'), 'Made b the entry'],
  [project({ a: '1', b: '2', '.libretto/layout.json': '{}' }), 'Moved nodes'],
])('revision %# is named for what it does', (after, name) => expect(summary(project({ a: '1', b: '2' }), after)).toBe(name))
