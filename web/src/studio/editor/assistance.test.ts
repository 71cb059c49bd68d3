import { expect, test, vi } from 'vitest'
import type { Session } from '../state/Session'
import { completionsAt } from './assistance'

vi.mock('../../project/files', () => ({}))
vi.mock('../state/edits', () => ({}))

test('a completion that the typing overtook replaces nothing after the cursor', async () => {
  const session = { state: { source: {} }, analysis: { ask: async () => ({ items: [], range: { from: 2, to: 9 } }) } } as unknown as Session
  const caret = { file: 'a', offset: 4 }
  expect((await completionsAt(session, caret)).range).toEqual({ from: 2, to: 9 })
  const overtaken = completionsAt(session, caret)
  session.state.source = { ...session.state.source }
  expect((await overtaken).range).toEqual({ from: 2, to: 4 })
})
