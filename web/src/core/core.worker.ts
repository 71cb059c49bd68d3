import '@go-runtime'
import coreAddress from '@bin/core.wasm?url'
import { compile, run } from './functions'
import type { Answer, Call } from './protocol'

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> }

/** Defined by the core once it runs. Both the request and the Answer are JSON. */
declare function libretto(method: string, request: string): string

// The core calls these two for the custom functions that a design ships.
Object.assign(globalThis, { librettoCompile: compile, librettoRun: run })

async function start() {
  const go = new Go()
  const { instance } = await WebAssembly.instantiateStreaming(fetch(coreAddress), go.importObject)
  void go.run(instance)
}

const started = start()

async function answer({ method, request }: Call): Promise<Answer> {
  try {
    await started
    return JSON.parse(libretto(method, JSON.stringify(request)))
  } catch (error) {
    return { error: `The checker stopped (${String(error)}). Reload the page to start it again.` }
  }
}

addEventListener('message', async (event: MessageEvent<Call>) => postMessage(await answer(event.data)))
