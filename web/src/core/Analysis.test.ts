import { afterEach, expect, test, vi } from 'vitest'
import type { Update } from '../generated/core'
import { download } from '../project/copies'
import { type Source, withText } from '../project/files'
import { Analysis } from './Analysis'
import type { Core } from './Core'

vi.mock('../project/copies', () => ({ download: vi.fn(async () => ({ data: new Uint8Array() })) }))
vi.mock('../project/encoding', () => ({ toBase64: () => '' }))
vi.mock('./Core', () => ({}))
afterEach(() => void vi.useRealTimers())

const others: string[] = []
const importing = (url: string): Source => ({ entry: 'a', others, files: new Map([['a', withText(undefined, url)]]) })

test('imports are fetched at once when a project opens, and after a pause while it is typed in', async () => {
  vi.useFakeTimers()
  const fetched = () => vi.mocked(download).mock.calls.map(([, url]) => url)
  // The entry wants the URL that is its text, and "first" wants "second".
  const call = async (_: string, { files: [file] = [] }: Update) => ({ wanted: file?.text ? [file.text] : file?.path === 'first' ? ['second'] : [] })
  const analysis = new Analysis({ call } as unknown as Core, 'project', { onSnapshot() {}, onFailure: (error) => expect.unreachable(String(error)) })
  analysis.update(importing('first'))
  await vi.advanceTimersByTimeAsync(10)
  expect(fetched()).toEqual(['first', 'second'])

  for (const url of ['t', 'th', 'third']) {
    analysis.update(importing(url))
    await vi.advanceTimersByTimeAsync(300)
  }
  expect(fetched()).toHaveLength(2)
  await vi.advanceTimersByTimeAsync(200)
  expect(fetched()).toEqual(['first', 'second', 'third'])
})
