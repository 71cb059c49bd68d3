import { ApiError } from '../../api/client'
import { getProject, saveRevision, upload } from '../../api/projects'
import type { FileChange, Project } from '../../generated/wire'
import { dropCopy, keepCopy } from '../../project/copies'
import { encode } from '../../project/encoding'
import { difference, loadSource, type ProjectFile, sameSource, type Source, type SourceRevision } from '../../project/files'
import { messageOf } from '../../ui/format'
import type { Backup, Backups } from './backup'
import { type Choice, merge } from './merge'
import { summary } from './summary'

/** Work that was done elsewhere, the base that it shares with this tab's, and what to do once it is merged in. */
export type Rival = { base: Source; source: Source; merged(): Promise<unknown> }

export type SaveState =
  | { status: 'saved' | 'saving' }
  /** Offline has nothing to save, and failed has. Lost says why the browser could not keep it either. */
  | { status: 'offline' | 'failed'; reason: string; lost?: string }
  /** The server will not take this, so it is not asked again until something changes. */
  | { status: 'refused' | 'deleted'; reason: string }
  | { status: 'conflict'; rival: Rival }

type Owner = {
  current(): Source
  /** Replaces the source by one that includes what others have saved. */
  adopt(source: Source): void
  /** Makes an edit that can be undone. */
  commit(source: Source): void
  onProject(project: Project): void
  onState(state: SaveState): void
}

const saveDelay = 600
const pollDelay = 4000

/** Keeps a project in step with the server: it brings in what others save, and saves shortly after each change. */
export class Saver {
  private readonly backups: Backups
  private readonly owner: Owner
  private readonly otherTabs: BroadcastChannel
  private project: Project
  private base: SourceRevision
  private copied?: SourceRevision
  private unanswered?: Source
  private attempted?: Source
  private state: SaveState = { status: 'saved' }
  private timer?: ReturnType<typeof setTimeout>
  private work: Promise<unknown> = Promise.resolve()
  private backingUp = Promise.resolve()
  private backedUp?: Backup
  private backupFailure?: string
  private closed = false
  private message?: string

  constructor(project: Project, base: SourceRevision, backups: Backups, owner: Owner) {
    this.project = project
    this.base = base
    this.backups = backups
    this.owner = owner
    this.otherTabs = new BroadcastChannel(`project ${project.id}`)
    this.otherTabs.onmessage = () => this.state.status === 'saved' && void this.sync()
  }

  start(unanswered: Source | undefined) {
    this.unanswered = unanswered
    if (this.unsaved()) this.enter({ status: 'saving' })
    void this.sync()
  }

  /** The newest revision that is known here. */
  get saved(): SourceRevision {
    return this.base
  }

  /** Tells whether the tab can be closed without a question. */
  get mayLeave(): boolean {
    return !this.unsaved() || (this.state.status !== 'saving' && this.backedUp?.source === this.owner.current())
  }

  /** Notes that the source has changed. */
  changed() {
    void this.backUp()
    if (this.state.status === 'saved') this.enter({ status: 'saving' })
    if (this.state.status === 'offline') this.enter({ ...this.state, status: 'failed' })
    if (this.state.status !== 'deleted') this.syncAfter(saveDelay)
  }

  /** Says what the next revision is to be called in the history. */
  nameNext(message: string) {
    this.message = message
  }

  /** Saves now, and gives the revision that holds everything. It throws if there is none. */
  async flush(): Promise<number> {
    await this.sync()
    if (this.state.status === 'offline') throw new Error(this.state.reason)
    if ('reason' in this.state) throw new Error(`The project is not saved: ${this.state.reason}`)
    if (this.state.status === 'conflict') throw new Error('The project is not saved yet. Settle the conflict first.')
    return this.base.revision
  }

  /** Ends a conflict. Undo brings back what the choices drop of this tab's work, and the history has the other's. */
  settle(choose: (index: number) => Choice) {
    if (this.state.status !== 'conflict') return
    const { rival } = this.state
    const mine = this.owner.current()
    const chosen = merge(rival.base, mine, rival.source, choose).source
    this.owner.adopt(merge(rival.base, mine, rival.source).source)
    if (!sameSource(chosen, this.owner.current())) this.owner.commit(chosen)
    this.work = Promise.allSettled([this.work, rival.merged()])
    this.enter({ status: 'saving' })
    void this.sync()
  }

  /** Forgets the unsaved edits of a deleted project, once they are safe elsewhere. */
  async abandon() {
    this.base = { ...this.base, ...this.owner.current() }
    await this.backUp()
    await dropCopy(this.project.id)
  }

  /** Makes a last attempt. What it cannot save stays in the backup. */
  async close() {
    this.closed = true
    clearTimeout(this.timer)
    await (this.unsaved() && this.state.status !== 'deleted' ? this.sync() : this.work)
    await this.backUp()
    this.otherTabs.close()
  }

  private syncAfter(delay: number) {
    clearTimeout(this.timer)
    const idle = () => document.hidden && !this.unsaved()
    if (!this.closed) this.timer = setTimeout(() => (idle() ? this.syncAfter(pollDelay) : void this.sync()), delay)
  }

  private sync() {
    clearTimeout(this.timer)
    this.work = this.work
      .then(() => this.attempt())
      .catch(async (error) => {
        await this.backUp()
        this.enter(this.failure(error))
      })
      .then(() => {
        const { status } = this.state
        if (status !== 'deleted' && !(status === 'refused' && this.owner.current() === this.attempted)) this.syncAfter(status === 'saving' ? saveDelay : pollDelay)
      })
    return this.work
  }

  private failure(error: unknown): SaveState {
    const reason = messageOf(error)
    const status = error instanceof ApiError ? error.status : 0
    if (status === 404) return { status: 'deleted', reason }
    if ([400, 403, 413, 422].includes(status)) return { status: 'refused', reason }
    return { status: this.unsaved() ? 'failed' : 'offline', reason, lost: this.backupFailure }
  }

  private async attempt() {
    this.attempted = this.owner.current()
    if (this.state.status === 'conflict' || !(await this.recover())) return
    do {
      if (!(await this.pull())) return
    } while (this.unsaved() && !(await this.push()))
    this.enter({ status: this.unsaved() ? 'saving' : 'saved' })
    if (this.copied === this.base) return
    this.copied = this.base
    // Without a copy the project cannot be opened while the server is down, but nothing is lost.
    keepCopy({ project: this.project, base: this.base }).catch(() => (this.copied = undefined))
  }

  private unsaved(): boolean {
    return !sameSource(this.base, this.owner.current())
  }

  /** Merges in the edits that closed tabs could not save. Like pull, it gives false at a conflict. */
  private async recover(): Promise<boolean> {
    // Without locks a live tab looks like a closed one, whose edits should not be taken while they are being typed.
    for (let orphan; navigator.locks && (orphan = await this.backups.orphan()); ) {
      const { drop } = orphan
      const merged = async () => {
        await this.backUp()
        if (this.backupFailure) throw new Error(this.backupFailure)
        await drop()
      }
      // If the server took its last save, that has to be here first, or it would be merged in twice.
      if (orphan.unanswered && !(await this.pull())) return false
      if (!(await this.absorb({ base: await this.confirmed(orphan), source: orphan.source, merged }))) return false
    }
    return true
  }

  private async pull(): Promise<boolean> {
    this.project = await getProject(this.project.id)
    this.owner.onProject(this.project)
    if (this.project.revision === this.base.revision) return true
    const { id, revision } = this.project
    this.base = await this.confirmed({ base: this.base, unanswered: this.unanswered })
    this.unanswered = undefined
    const theirs = await loadSource(id, revision)
    // A server that was restored from a backup has gone back in time, which must not undo the work here.
    const base = revision < this.base.revision ? theirs : this.base
    const merged = () => {
      this.base = theirs
      return this.backUp()
    }
    return this.absorb({ base, source: theirs, merged })
  }

  /** Gives the revision that some edits really start from, which is the unanswered save if the server has that. */
  private async confirmed({ base, unanswered }: Omit<Backup, 'source'>): Promise<SourceRevision> {
    if (!unanswered || this.project.revision <= base.revision) return base
    const next = await loadSource(this.project.id, base.revision + 1)
    return sameSource(next, unanswered) ? next : base
  }

  private async absorb(rival: Rival): Promise<boolean> {
    const { source, conflicts } = merge(rival.base, this.owner.current(), rival.source)
    if (conflicts.length > 0) {
      this.enter({ status: 'conflict', rival })
      return false
    }
    if (!sameSource(source, this.owner.current())) this.owner.adopt(source)
    await rival.merged()
    return true
  }

  /** Gives false if someone else saved first. */
  private async push(): Promise<boolean> {
    const source = this.owner.current()
    const patch = difference(this.base.files, source.files)
    const message = this.message ?? summary(this.base, source)
    const changes = await Promise.all([...patch].map(([path, file]) => this.fileChange(path, file)))
    try {
      this.unanswered = source
      await this.backUp()
      const { number } = await saveRevision(this.project.id, { base: this.base.revision, entry: source.entry, others: source.others, changes, message })
      this.base = { ...source, revision: number, meta: this.base.meta }
    } catch (error) {
      if (error instanceof ApiError && error.status >= 400 && error.status < 500) this.unanswered = undefined // that is an answer
      if (error instanceof ApiError && error.code === 'stale-revision') return false
      throw error
    }
    this.unanswered = this.message = undefined
    this.otherTabs.postMessage('saved')
    await this.backUp()
    return true
  }

  private async fileChange(path: string, file: ProjectFile | undefined): Promise<FileChange> {
    if (!file) return { path, delete: true }
    const { executable } = file
    if (file.text === undefined) return { path, executable, digest: file.digest }
    const content = encode(file)
    return typeof content === 'string' ? { path, executable, text: content } : { path, executable, digest: (await upload(this.project.id, content)).digest }
  }

  /** Writes one backup at a time, always of the newest state. */
  private backUp(): Promise<void> {
    const write = async () => {
      const now = { base: this.base, source: this.owner.current(), unanswered: this.unanswered }
      if (now.base === this.backedUp?.base && now.source === this.backedUp.source && now.unanswered === this.backedUp.unanswered) return
      await (this.unsaved() ? this.backups.keep(now) : this.backups.drop())
      this.backedUp = now
      this.backupFailure = undefined
    }
    this.backingUp = this.backingUp.then(write).catch((error) => void (this.backupFailure = messageOf(error)))
    return this.backingUp
  }

  private enter(state: SaveState) {
    if (state.status === this.state.status && !('reason' in state)) return
    this.state = state
    this.owner.onState(state)
  }
}
