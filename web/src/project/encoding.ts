/** How a text file is stored. All but the first begin with a byte order mark. */
type Encoding = 'utf-8' | 'utf-8-bom' | 'utf-16le' | 'utf-16be'

export type Text = { text: string; encoding: Encoding }

const mark = '\uFEFF'

/** Splits the byte order mark from the content of a UTF-8 file. */
export function fromUTF8(content: string): Text {
  return content.startsWith(mark) ? { text: content.slice(1), encoding: 'utf-8-bom' } : { text: content, encoding: 'utf-8' }
}

/** Reads bytes as text, unless writing that text back would not give the same bytes. */
export function decode(data: Uint8Array): Text | undefined {
  const utf16 = data[0] === 0xff && data[1] === 0xfe ? 'utf-16le' : data[0] === 0xfe && data[1] === 0xff ? 'utf-16be' : undefined
  try {
    const content = new TextDecoder(utf16 ?? 'utf-8', { fatal: true, ignoreBOM: true }).decode(data)
    if (content.includes('\0')) return undefined
    return utf16 ? { text: content.slice(1), encoding: utf16 } : fromUTF8(content)
  } catch {
    return undefined
  }
}

/** Gives the content to store: a string for UTF-8, and otherwise bytes. */
export function encode({ text, encoding }: Text): string | Blob {
  if (encoding === 'utf-8') return text
  const content = mark + text
  if (encoding === 'utf-8-bom') return content
  const units = new DataView(new ArrayBuffer(content.length * 2))
  for (let i = 0; i < content.length; i++) units.setUint16(i * 2, content.charCodeAt(i), encoding === 'utf-16le')
  return new Blob([units])
}

export function toBase64(data: Uint8Array): string {
  const step = 0x8000 // a call takes only so many arguments
  return btoa(Array.from({ length: Math.ceil(data.length / step) }, (_, n) => String.fromCharCode(...data.subarray(n * step, (n + 1) * step))).join(''))
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text)
  return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i))
}

export const bytesOf = async (content: string | Blob) => new Uint8Array(await new Blob([content]).arrayBuffer())
