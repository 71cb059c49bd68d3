import { ApiError } from '../../api/client'
import { saveRevision, upload } from '../../api/projects'
import type { FileChange } from '../../generated/wire'
import { encode } from '../../project/encoding'
import { changedPaths, difference, loadSource, type ProjectFile, type Source, type SourceRevision } from '../../project/files'
import { messageOf } from '../../ui/format'
import { report } from '../../ui/Toasts'
import { dropBackup, keepBackup } from './backup'
import { merge, type Side } from './merge'

export type SaveState =
  | { status: 'saved' | 'saving' }
  | { status: 'failed'; reason: string }
  | { status: 'conflict'; paths: string[]; theirs: SourceRevision }

type Owner = {
  current(): Source
  /** Replaces the source by one that includes what others have saved. */
  adopt(source: Source): void
  onState(state: SaveState): void
}

const saveDelay = 600
const retryDelay = 3000

/** Saves a project shortly after each change, on top of the revision that the change was made from. */
export class Saver {
  private readonly project: string
  private readonly backupKey: string
  private readonly owner: Owner
  private base: SourceRevision
  private state: SaveState = { status: 'saved' }
  private timer?: ReturnType<typeof setTimeout>
  private work = Promise.resolve()
  private closed = false

  constructor(project: string, base: SourceRevision, backupKey: string, owner: Owner) {
    this.project = project
    this.base = base
    this.backupKey = backupKey
    this.owner = owner
  }

  /** The newest revision that is known here. */
  get saved(): SourceRevision {
    return this.base
  }

  /** Notes that the source has changed. */
  changed() {
    this.backUp()
    if (this.state.status === 'conflict') return
    if (this.state.status === 'saved') this.enter({ status: 'saving' })
    this.saveAfter(saveDelay)
  }

  /** Saves now, and gives the revision that holds everything. It throws if there is none. */
  async flush(): Promise<number> {
    await this.save()
    if (this.state.status === 'failed') throw new Error(`The project is not saved yet. ${this.state.reason}`)
    if (this.state.status === 'conflict') throw new Error('The project is not saved yet. Settle the conflict first.')
    return this.base.revision
  }

  settle(winner: Side) {
    if (this.state.status !== 'conflict') return
    this.rebase(this.state.theirs, winner)
    this.enter({ status: 'saving' })
    void this.save()
  }

  /** Makes a last attempt. What it cannot save stays in the backup. */
  close() {
    this.closed = true
    return this.save()
  }

  private saveAfter(delay: number) {
    clearTimeout(this.timer)
    if (!this.closed) this.timer = setTimeout(() => void this.save(), delay)
  }

  private save() {
    clearTimeout(this.timer)
    this.work = this.work
      .then(() => this.attempt())
      .catch((error) => {
        this.enter({ status: 'failed', reason: messageOf(error) })
        this.saveAfter(retryDelay)
      })
    return this.work
  }

  private async attempt() {
    while (this.state.status !== 'conflict' && this.unsaved()) {
      try {
        await this.send(this.owner.current())
      } catch (error) {
        if (!(error instanceof ApiError && error.code === 'stale-revision')) throw error
        await this.catchUp()
      }
    }
    if (this.state.status !== 'conflict') this.enter({ status: 'saved' })
  }

  private unsaved(): boolean {
    const { entry, files } = this.owner.current()
    return entry !== this.base.entry || changedPaths(this.base.files, files).length > 0
  }

  private async send(source: Source) {
    const changes = await Promise.all([...difference(this.base.files, source.files)].map(([path, file]) => this.fileChange(path, file)))
    const { number } = await saveRevision(this.project, { base: this.base.revision, entry: source.entry, others: source.others, changes })
    this.base = { ...source, revision: number }
    this.backUp()
  }

  private async fileChange(path: string, file: ProjectFile | undefined): Promise<FileChange> {
    if (!file) return { path, delete: true }
    const { executable } = file
    if (file.text === undefined) return { path, executable, digest: file.digest }
    const content = encode(file)
    return typeof content === 'string' ? { path, executable, text: content } : { path, executable, digest: (await upload(this.project, content)).digest }
  }

  private async catchUp() {
    const theirs = await loadSource(this.project)
    const { conflicts } = merge(this.base, this.owner.current(), theirs, 'mine')
    if (conflicts.length > 0) this.enter({ status: 'conflict', paths: conflicts, theirs })
    else this.rebase(theirs, 'mine')
  }

  private rebase(theirs: SourceRevision, winner: Side) {
    const { source } = merge(this.base, this.owner.current(), theirs, winner)
    this.base = theirs
    this.owner.adopt(source)
    this.backUp()
  }

  private backUp() {
    const { entry, others, files } = this.owner.current()
    const backup = { project: this.project, base: this.base.revision, patch: difference(this.base.files, files), entry, others }
    void (this.unsaved() ? keepBackup(this.backupKey, backup) : dropBackup(this.backupKey)).catch(report)
  }

  private enter(state: SaveState) {
    this.state = state
    this.owner.onState(state)
  }
}
