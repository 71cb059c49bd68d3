// Runs a plugin that computes a custom function. It gets as much of WASI preview 1 as that takes:
// its request, a place for its answer, and a clock and randomness that are the same on every run.

const maxAnswer = 16 << 20
const [success, badFile, unsupported] = [0, 8, 52]

class Exit extends Error {}

export const failure = (error: string) => JSON.stringify({ result: { error } })

/** Gives the last line that the plugin writes, which is its result. */
export function run(module: WebAssembly.Module, request: string): string {
  const host = new Host(request)
  try {
    host.start(module)
  } catch (error) {
    if (!(error instanceof Exit)) return failure(`its plugin crashed: ${String(error)}`)
  }
  return host.output.trimEnd().split('\n').at(-1) || failure('its plugin crashed, or needed more than its 256 MiB of memory')
}

class Host {
  output = ''
  private input: Uint8Array
  private readonly decoder = new TextDecoder()
  private memory!: WebAssembly.Memory
  private time = 0n

  constructor(request: string) {
    this.input = new TextEncoder().encode(`${request}\n`)
  }

  start(module: WebAssembly.Module) {
    const calls = new Proxy(this.calls(), { get: (known, name: string) => known[name] ?? (() => unsupported) })
    const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: calls })
    this.memory = exports.memory as WebAssembly.Memory
    ;(exports['_start'] as () => void)()
  }

  private get view() {
    return new DataView(this.memory.buffer)
  }

  private calls(): Record<string, (...args: number[]) => number> {
    const zero = (...places: number[]) => (places.forEach((at) => this.view.setUint32(at, 0, true)), success)
    return {
      args_sizes_get: zero,
      environ_sizes_get: zero,
      args_get: () => success,
      environ_get: () => success,
      random_get: () => success,
      sched_yield: () => success,
      fd_prestat_get: () => badFile,
      poll_oneoff: (_in, _out, _count, events) => zero(events),
      clock_time_get: (_id, _precision, at) => (this.view.setBigUint64(at, (this.time += 1_000_000n), true), success),
      fd_read: (_file, list, count, done) => this.transfer(list, count, done, (into) => this.read(into)),
      fd_write: (file, list, count, done) => this.transfer(list, count, done, (from) => (file === 1 ? this.write(from) : from.length)),
      proc_exit: () => {
        throw new Exit()
      },
    }
  }

  private transfer(list: number, count: number, done: number, move: (buffer: Uint8Array) => number) {
    let total = 0
    for (let at = list; at < list + 8 * count; at += 8) {
      total += move(new Uint8Array(this.memory.buffer, this.view.getUint32(at, true), this.view.getUint32(at + 4, true)))
    }
    this.view.setUint32(done, total, true)
    return success
  }

  private read(into: Uint8Array) {
    const part = this.input.subarray(0, into.length)
    into.set(part)
    this.input = this.input.subarray(part.length)
    return part.length
  }

  private write(from: Uint8Array) {
    this.output += this.decoder.decode(from, { stream: true })
    if (this.output.length > maxAnswer) throw new RangeError('its answer is too long')
    return from.length
  }
}
