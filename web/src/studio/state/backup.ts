import { createStore, delMany, getMany, keys, setMany } from 'idb-keyval'
import { difference, type Patch, patched, type Source, type SourceRevision } from '../../project/files'

/** Edits that the server has not acknowledged, with the revision that they were made from. */
export type Backup = {
  base: SourceRevision
  source: Source
  /** A save whose answer has not come. The server may have taken it all the same. */
  unanswered?: Source
}

/** A backup that a closed tab left. It stays stored until drop is called. */
export type Orphan = Backup & { drop(): Promise<void> }

type Key = [project: string, opening: string, part: 'base' | 'edits']
type Edits = { patch: Patch; entry: string; others: string[] }
type Stored = Edits & { unanswered?: Edits }

const editsOf = (base: Source, { files, entry, others }: Source): Edits => ({ patch: difference(base.files, files), entry, others })
const sourceOf = (base: Source, { patch, entry, others }: Edits): Source => ({ files: patched(base.files, patch), entry, others })

const store = createStore('libretto', 'unsaved')

/**
 * Keeps one opening's unsaved edits in the browser, so that they outlast the tab. Each opening has keys of its own,
 * and holds a lock of that name while it lives, so that no other takes its edits for abandoned.
 */
export class Backups {
  private readonly project: string
  private readonly opening = crypto.getRandomValues(new Uint32Array(4)).join('-')
  private readonly released = Promise.withResolvers<void>()
  private storedBase?: SourceRevision

  constructor(project: string) {
    this.project = project
    // A page that is not served securely has no locks. It may then open with a live tab's edits, which loses nothing.
    void navigator.locks?.request(this.opening, () => this.released.promise)
  }

  async keep({ base, source, unanswered }: Backup) {
    const [baseKey, editsKey] = this.keysOf(this.opening)
    const edits: Stored = { ...editsOf(base, source), unanswered: unanswered && editsOf(base, unanswered) }
    const entries: [Key, unknown][] = [[editsKey, edits]]
    if (base !== this.storedBase) entries.push([baseKey, base])
    await setMany(entries, store)
    this.storedBase = navigator.locks ? base : undefined
  }

  drop() {
    this.storedBase = undefined
    return delMany(this.keysOf(this.opening), store)
  }

  async orphan(): Promise<Orphan | undefined> {
    const all = await keys<Key>(store).catch(() => []) // a browser that forbids storage has kept nothing
    const stored = all.filter(([project, opening]) => project === this.project && opening !== this.opening)
    const { held = [], pending = [] } = (await navigator.locks?.query()) ?? {}
    const found = stored.find(([, opening]) => ![...held, ...pending].some(({ name }) => name === opening))
    if (!found) return undefined
    const own = this.keysOf(found[1])
    const [base, edits] = (await getMany(own, store)) as [SourceRevision?, Stored?]
    return base && edits && { base, source: sourceOf(base, edits), unanswered: edits.unanswered && sourceOf(base, edits.unanswered), drop: () => delMany(own, store) }
  }

  close() {
    this.released.resolve()
  }

  private keysOf(opening: string): [Key, Key] {
    return [
      [this.project, opening, 'base'],
      [this.project, opening, 'edits'],
    ]
  }
}
