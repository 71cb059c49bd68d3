/** 256 MiB, as on the server. */
const maxPages = 4096
const [preamble, memorySection] = [8, 5]

/** Gives a module's code with a maximum on its memory, which a browser has no other way to set (WebAssembly 2.0, section 5.5.8). */
export function limitMemory(code: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  let at = preamble
  const number = () => {
    let [value, scale, byte] = [0, 1, 0x80]
    for (; byte >= 0x80; scale *= 0x80) value += ((byte = code[at++] ?? 0) & 0x7f) * scale
    return value
  }
  while (at < code.length) {
    const start = at
    const [id, size] = [number(), number()]
    const end = at + size
    if (id === memorySection) {
      const [count, flags, least] = [number(), number(), number()]
      if (count !== 1 || flags > 1 || least > maxPages) throw new RangeError('it must have one memory, of at most 256 MiB')
      const most = flags === 1 ? Math.min(number(), maxPages) : maxPages
      const section = [memorySection, 6, 1, 1, ...[least, most].flatMap((pages) => [(pages & 0x7f) | 0x80, pages >> 7])]
      const limited = new Uint8Array(start + section.length + code.length - end)
      limited.set(code.subarray(0, start))
      limited.set(section, start)
      limited.set(code.subarray(end), start + section.length)
      return limited
    }
    at = end
  }
  return code
}
