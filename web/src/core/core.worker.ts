import '@go-runtime'
import coreAddress from '@bin/core.wasm?url'
import { type Compiled, compile, Functions } from './functions'
import type { Answer, Call } from './protocol'

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> }

/** Defined by the core once it runs. Both the request and the Answer are JSON. */
declare function libretto(method: string, request: string, reply: (answer: string) => void): void

declare function librettoRest(): void

/** Growing the memory is slow, and Go does it in small steps. Pages that are never touched cost nothing. */
const reservedPages = (128 << 20) / 65536

/** After this many milliseconds without a call, the questions that follow from an edit have all been asked. */
const restDelay = 30

const functions = new Functions()
/** Ends the call that is being answered. */
let fail: (error: unknown) => void

// The core calls these two for custom functions. It goes on inside reply, so its faults come out of that.
Object.assign(globalThis, {
  librettoCompile: compile,
  librettoCompute: (compiled: Compiled | undefined, request: string, reply: (line: string) => void) => functions.compute(compiled, request).then(reply).catch(fail),
})

async function start() {
  const go = new Go()
  const { instance } = await WebAssembly.instantiateStreaming(fetch(coreAddress), go.importObject)
  const memory = instance.exports.mem as WebAssembly.Memory
  memory.grow(reservedPages)
  void go.run(instance)
}

const started = start()

async function answer({ method, request }: Call): Promise<Answer> {
  try {
    await started
    functions.renew()
    return JSON.parse(
      await new Promise<string>((resolve, reject) => {
        fail = reject
        libretto(method, JSON.stringify(request), resolve)
      }),
    )
  } catch (error) {
    return { error: `The checker stopped (${String(error)}). Reload the page to start it again.` }
  }
}

let answered = Promise.resolve()
let resting: ReturnType<typeof setTimeout> | undefined

addEventListener('message', ({ data }: MessageEvent<Call>) => {
  answered = answered.then(async () => {
    clearTimeout(resting)
    const given = await answer(data)
    postMessage(given)
    if ('reply' in given) resting = setTimeout(librettoRest, restDelay)
  })
})
