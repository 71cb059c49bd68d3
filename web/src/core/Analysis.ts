import type { Canvas, FileContent, Snapshot, Update } from '../generated/core'
import { contentOf, download } from '../project/copies'
import { toBase64 } from '../project/encoding'
import { changedPaths, type Files, layoutPath, type Source } from '../project/files'
import { messageOf } from '../ui/format'
import { Core } from './Core'
import { abridged, wholeCanvas } from './kept'
import type { Method, Reply, Request } from './protocol'

/** How long the text must rest before an import is fetched, so that a URL is not fetched letter by letter. */
const fetchDelay = 400

const catalogIndex = 'catalog://index'

type Listener = {
  /** Receives snapshots of the newest files only. */
  onSnapshot(snapshot: Snapshot): void
  onFailure(error: unknown): void
}

/** Keeps the core up to date with a project's files, and brings it the imports that it asks for. */
export class Analysis {
  private readonly core: Core
  private readonly project: string
  private readonly listener: Listener
  private sent: Source = { entry: '', others: [], files: new Map() }
  private latest = this.sent
  private fetched: FileContent[] = []
  /** All that the core has been given, by path. */
  private readonly given = new Map<string, FileContent>()
  private readonly fetching = new Set<string>()
  private canvas?: Canvas
  private fetchTimer?: ReturnType<typeof setTimeout>
  private editedAt = -Infinity
  private work = Promise.resolve()
  private unfinished = 0

  constructor(core: Core, project: string, listener: Listener) {
    this.core = core
    this.project = project
    this.listener = listener
  }

  /** Has the source checked. Sources that arrive while the core is busy collapse into the last of them. */
  update(source: Source) {
    if (this.latest.files.size > 0 && source.files !== this.latest.files) this.editedAt = performance.now()
    this.latest = source
    // An idle core is told at once, and so works while the caller updates the page.
    const checked = this.unfinished++ === 0 ? this.check() : this.work.then(() => this.check())
    this.work = checked.catch(this.listener.onFailure).finally(() => this.unfinished--)
  }

  /** Brings the core what has been published since it read the catalog, if it has. */
  refreshCatalog() {
    if (this.given.has(catalogIndex)) void this.fetch(catalogIndex)
  }

  /** Asks the core about the source that was last given. */
  async ask<M extends Method>(method: M, request: Request<M>): Promise<Reply<M>> {
    await this.work
    return this.core.call(method, request)
  }

  /** Asks a long question of a core of its own, so that checking goes on. It gives undefined if it is cancelled. */
  async askApart<M extends Method>(method: M, request: Request<M>, cancel: AbortSignal): Promise<Reply<M> | undefined> {
    const cancelled = new Promise<undefined>((resolve) => cancel.addEventListener('abort', () => resolve(undefined)))
    const core = new Core()
    const answer = async () => {
      await this.work
      await core.call('Update', { entry: this.sent.entry, others: this.sent.others, files: [...this.given.values()], removed: [] })
      return core.call(method, request)
    }
    return Promise.race([answer(), cancelled]).finally(() => core.close())
  }

  private async check() {
    const update = this.takeUpdate()
    if (!update) return
    const snapshot = await this.core.call('Update', update)
    if (snapshot.canvas) this.canvas = snapshot.canvas = wholeCanvas(this.canvas, snapshot.canvas, snapshot)
    if (differs(this.sent, this.latest)) return
    clearTimeout(this.fetchTimer)
    this.fetchTimer = setTimeout(() => snapshot.wanted.forEach((path) => void this.fetch(path)), Math.max(this.editedAt + fetchDelay - performance.now(), 0))
    this.listener.onSnapshot(snapshot)
  }

  private takeUpdate(): Update | undefined {
    const { sent, latest } = this
    if (!differs(sent, latest) && this.fetched.length === 0) return undefined
    const update = { entry: latest.entry, others: latest.others, files: this.fetched.splice(0), removed: [] as string[] }
    for (const path of relevantChanges(sent.files, latest.files)) {
      const file = latest.files.get(path)
      if (file) update.files.push({ path, text: file.text })
      else update.removed.push(path)
    }
    const files = update.files.map((file) => {
      const before = this.given.get(file.path)?.text
      this.given.set(file.path, file)
      return before === undefined || file.text === undefined ? file : { ...file, ...abridged(before, file.text) }
    })
    for (const path of update.removed) this.given.delete(path)
    this.sent = latest
    return { ...update, files, brief: true }
  }

  private async fetch(path: string) {
    if (this.fetching.has(path)) return
    this.fetching.add(path)
    const file = this.latest.files.get(path)
    const content = await (file ? contentOf(this.project, path, file).then((data) => ({ data })) : download(this.project, path)).then(
      (got) => ({ ...got, path, data: toBase64(got.data) }),
      (error) => ({ path, error: messageOf(error) }),
    )
    this.fetching.delete(path)
    if (this.latest.files.get(path) === file) this.fetched.push(content)
    this.update(this.latest)
  }
}

const relevantChanges = (before: Files, after: Files) => changedPaths(before, after).filter((path) => path !== layoutPath)

/** Tells whether the core would see a difference between two sources. */
export function differs(before: Source, after: Source): boolean {
  return before.entry !== after.entry || before.others !== after.others || relevantChanges(before.files, after.files).length > 0
}
