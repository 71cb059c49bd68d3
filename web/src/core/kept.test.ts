import { expect, test } from 'vitest'
import { abridged } from './kept'

test('what is kept and what is sent make the new text, to the byte', () => {
  const texts = ['', '\n', 'a', 'a\nb\n', 'a\nb\nb\n', 'é\r\n😀\r\nz', 'é\r\n😁\r\nz', 'é\r\n\u{1FA00}\r\nz', 'é\r\nz']
  const long = 'line\n'.repeat(500)
  texts.push(long, `${long}a\n${long}`, `${long}b\n${long}`, long + long)
  const bytes = (text: string) => [...new TextEncoder().encode(text)]
  for (const before of texts) {
    for (const after of texts) {
      const [{ text, kept }, old] = [abridged(before, after), bytes(before)]
      expect([...old.slice(0, kept!.head), ...bytes(text!), ...old.slice(old.length - kept!.tail)]).toEqual(bytes(after))
    }
  }
  expect(abridged('a\nb\nc\n', 'a\nbx\nc\n').text).toBe('bx\n')
})
