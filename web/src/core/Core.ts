import { InstalledFunctions } from './InstalledFunctions'
import type { Answer, Call, Errand, Method, Reply, Request } from './protocol'

/** The Go core, running as WebAssembly in a worker of its own. */
export class Core {
  private static early?: Core

  /** Has a core start before it is needed, since that takes longer than all else that a page loads. */
  static startEarly() {
    Core.early ??= new Core()
  }

  /** Gives the core that was started early, or else a new one. */
  static take(): Core {
    const core = Core.early ?? new Core()
    Core.early = undefined
    return core
  }

  private readonly worker = new Worker(new URL('./core.worker.ts', import.meta.url), { type: 'module' })
  private readonly waiting: ((answer: Answer) => void)[] = []
  private readonly functions = new InstalledFunctions()
  private failure?: Answer

  constructor() {
    this.worker.addEventListener('message', async ({ data, ports: [port] }: MessageEvent<Answer | Errand>) => {
      if ('compute' in data) port?.postMessage(await this.functions.compute(data.compute))
      else this.waiting.shift()?.(data)
    })
    this.worker.addEventListener('error', () => {
      this.failure = { error: 'The checker could not be loaded. Reload the page to try again.' }
      for (const settle of this.waiting.splice(0)) settle(this.failure)
    })
  }

  async call<M extends Method>(method: M, request: Request<M>): Promise<Reply<M>> {
    const answer =
      this.failure ??
      (await new Promise<Answer>((settle) => {
        this.waiting.push(settle)
        this.worker.postMessage({ method, request } satisfies Call)
      }))
    if ('error' in answer) throw new Error(answer.error)
    return answer.reply as Reply<M>
  }

  close() {
    this.worker.terminate()
  }
}
