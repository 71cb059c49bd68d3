// Computes custom functions for the core. An answer is a plugin's line with its result, or '' for a value that is not known.

import { limitMemory } from './limitMemory'
import type { Errand } from './protocol'
import { failure } from './wasi'

/** In milliseconds, for one function and for all those of one question to the core. They are the server's. */
const [timeLimit, totalLimit] = [5_000, 60_000]

/** A plugin's module, or why there is none. */
export type Compiled = Promise<WebAssembly.Module | string>

export async function compile(code: Uint8Array<ArrayBuffer>): Compiled {
  try {
    return await WebAssembly.compile(limitMemory(code))
  } catch (error) {
    return `its plugin cannot be loaded: ${String(error)}`
  }
}

export class Functions {
  /** A plugin runs in a worker of its own, since only that can be stopped. */
  private runner?: Promise<Worker>
  private deadline = 0

  /** Gives the functions of the next question their time. */
  renew() {
    this.deadline = performance.now() + totalLimit
  }

  async compute(compiled: Compiled | undefined, request: string): Promise<string> {
    if (performance.now() > this.deadline) return ''
    const module = await compiled
    if (typeof module === 'string') return failure(module)
    return module ? this.run(module, request).catch(() => '') : askPage(request) // its worker may fail to load
  }

  private async run(module: WebAssembly.Module, request: string) {
    const runner = await (this.runner ??= startRunner())
    return new Promise<string>((resolve) => {
      const timer = setTimeout(() => {
        runner.terminate()
        this.runner = undefined
        this.deadline = 0 // the other calls would likely take as long
        resolve(failure(`it was stopped after its time limit of ${timeLimit / 1000}s`))
      }, timeLimit)
      runner.addEventListener('message', ({ data }: MessageEvent<string>) => (clearTimeout(timer), resolve(data)), { once: true })
      runner.postMessage({ module, request })
    })
  }
}

/** Waits until the worker has loaded, so that a slow network does not count as a function's time. */
function startRunner() {
  const runner = new Worker(new URL('./function.worker.ts', import.meta.url), { type: 'module' })
  return new Promise<Worker>((resolve, reject) => {
    runner.addEventListener('message', () => resolve(runner), { once: true })
    runner.addEventListener('error', reject)
  })
}

/** The page's InstalledFunctions answers on the port. */
function askPage(request: string) {
  const { port1, port2 } = new MessageChannel()
  postMessage({ compute: request } satisfies Errand, { transfer: [port2] })
  return new Promise<string>((resolve) => {
    port1.addEventListener('message', ({ data }: MessageEvent<string>) => (port1.close(), resolve(data)))
    port1.start()
  })
}
