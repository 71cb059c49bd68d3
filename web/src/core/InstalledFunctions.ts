import { address } from '../api/client'
import { listPlugins } from '../api/environments'
import { standalone } from '../api/standalone'

/** Has the server compute the functions of installed plugins, for a core's worker, which cannot sign in. */
export class InstalledFunctions {
  private names?: Promise<string[]>

  /** Gives the plugin's line with its result, or '' if there is none to be had. The plan then computes the value. */
  compute(request: string): Promise<string> {
    return this.ask(request).catch(() => '')
  }

  private async ask(request: string) {
    if (standalone) return ''
    this.names ??= listPlugins().then(({ items }) => items.flatMap(({ functions }) => functions ?? []))
    if (!(await this.names).includes((JSON.parse(request) as { function: string }).function)) return ''
    // The request stays the core's own text, since JavaScript would round a large integer.
    const response = await fetch(address(['functions']), { method: 'POST', body: request, headers: { 'Content-Type': 'application/json' } })
    return response.ok ? response.text() : ''
  }
}
