import '@go-runtime'
import coreAddress from '@bin/core.wasm?url'
import { type Compiled, compile, Functions } from './functions'
import type { Answer, Call } from './protocol'

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> }

/** Defined by the core once it runs. Both the request and the Answer are JSON. */
declare function libretto(method: string, request: string, reply: (answer: string) => void): void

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
addEventListener('message', (event: MessageEvent<Call>) => (answered = answered.then(async () => postMessage(await answer(event.data)))))
