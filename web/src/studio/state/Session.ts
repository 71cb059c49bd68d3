import { createStore, type StoreApi } from 'zustand'
import { Analysis, differs } from '../../core/Analysis'
import type { Core } from '../../core/Core'
import type { Canvas, Problem, Range, Snapshot } from '../../generated/core'
import type { Project } from '../../generated/wire'
import type { Source } from '../../project/files'
import { messageOf } from '../../ui/format'
import { report } from '../../ui/Toasts'
import type { Backup, Backups } from './backup'
import { History } from './History'
import type { Positions } from './layout'
import { placer } from './placement'
import { Releases } from './released'
import { Saver, type SaveState } from './Saver'

export type Selection = { nodes: string[]; links: string[] }

export type State = {
  project: Project
  /** The text is the design: all else is derived from this. */
  source: Source
  /** Set if the source came from undo or redo, which take the text cursor along. */
  travelled?: boolean
  saving: SaveState
  canUndo: boolean
  canRedo: boolean

  /** The file that the canvas shows and the checker starts from. It is the entry, unless the user chose another. */
  drawn: string
  /** The last good picture. Broken is set while the text gives none. */
  canvas?: Canvas
  /** Where the drawn file declares each of its cards. It is a new list after each check of valid text, unlike the canvas. */
  extents?: Range[]
  broken: boolean
  problems: Problem[]
  /** Checked is set while the problems and the extents belong to the present text. */
  checked: boolean
  importing: boolean
  checkerFailure?: string

  positions: Positions
  /** Counts the times that the whole picture was laid out, after which it is brought into view. */
  arrangements: number
  selection: Selection
  /** The file in the editor, and a range that the editor has yet to scroll to. */
  open: string
  reveal?: Range & { focus: boolean }
}

/** Where the drawn file declares a node, while it is valid. */
export const extentOf = ({ canvas, extents, broken }: State, node?: string) => (broken ? undefined : extents?.[canvas!.cards.findIndex(({ name }) => name === node)])

/** The canvas follows the entry, and goes back to that if its own file is gone. */
const drawnIn = (next: Source, { source, drawn }: State) => (drawn !== source.entry && next.files.has(drawn) ? drawn : next.entry)

/** What is known of a file before its first check. */
const blank = { broken: false, problems: [], checked: false, positions: new Map(), selection: { nodes: [], links: [] } } satisfies Partial<State>

/** One project, open in the studio. */
export class Session {
  readonly store: StoreApi<State>
  readonly analysis: Analysis
  readonly saver: Saver
  readonly releases: Releases
  private intents: Promise<unknown> = Promise.resolve()
  private readonly history = new History()
  private placer = placer()

  constructor(core: Core, project: Project, { base, source, unanswered }: Backup, backups: Backups) {
    this.store = createStore<State>(() => ({
      project,
      source,
      drawn: source.entry,
      saving: { status: 'saved' },
      ...this.history.abilities,
      ...blank,
      importing: false,
      arrangements: 0,
      open: source.entry,
    }))
    this.analysis = new Analysis(core, project.id, {
      onSnapshot: (snapshot) => this.show(snapshot),
      onFailure: (error) => this.store.setState({ checkerFailure: messageOf(error) }),
    })
    this.saver = new Saver(project, base, backups, {
      current: () => this.state.source,
      adopt: (merged) => this.replace(merged),
      commit: (chosen) => this.commit(chosen),
      onProject: (now) => now.name !== this.state.project.name && this.store.setState({ project: now }),
      onState: (saving) => this.store.setState({ saving }),
    })
    this.releases = new Releases(this, source)
    this.analysis.update(source)
    this.saver.start(unanswered)
  }

  get state() {
    return this.store.getState()
  }

  /** Runs work that needs the core's answer before it can edit, after the work of that kind that came before it. */
  inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.intents.then(work)
    this.intents = Promise.allSettled([done])
    return done
  }

  /** Saves all that the user has done so far, and gives the revision that holds it. */
  async flush(): Promise<number> {
    await this.intents
    return this.saver.flush()
  }

  async close() {
    await this.intents
    await this.saver.close()
  }

  /** Makes an edit, as one step of the history. Typed edits in quick succession share a step. */
  commit(source: Source, typed = false) {
    this.history.record(this.state.source, source, typed)
    this.change(source)
  }

  /** Shows another file on the canvas, and in the editor. */
  draw(path: string) {
    if (path !== this.state.drawn) this.replace(this.state.source, false, path)
    this.store.setState({ open: path })
  }

  undo() {
    this.travel('undo')
  }

  redo() {
    this.travel('redo')
  }

  private travel(direction: 'undo' | 'redo') {
    const source = this.history[direction](this.state.source)
    if (source === 'entangled') {
      this.store.setState(this.history.abilities)
      report('That step was passed over, because someone else has changed the same lines since.')
    } else if (source) {
      this.change(source, true)
    }
  }

  private change(source: Source, travelled = false) {
    this.replace(source, travelled)
    this.saver.changed()
  }

  private replace(source: Source, travelled = false, drawn = drawnIn(source, this.state)) {
    const { source: before, checked, open } = this.state
    this.analysis.update({ ...source, entry: drawn }) // first, as it takes longest
    const redrawn = drawn !== this.state.drawn
    if (redrawn) this.placer = placer()
    const toCheck = differs(before, source)
    this.store.setState({
      source,
      drawn,
      travelled,
      ...this.history.abilities,
      checked: checked && !toCheck,
      open: source.files.has(open) ? open : drawn,
      ...(redrawn && { ...blank, canvas: undefined, extents: undefined }),
    })
    if (!toCheck) this.position() // else that follows the check
  }

  private show({ canvas, extents, problems, wanted }: Snapshot) {
    // Until its imports are here, a design is full of types that merely seem unknown.
    const importing = wanted.length > 0
    this.store.setState({
      ...(canvas && { canvas, extents }),
      broken: !canvas,
      problems: importing ? [] : problems,
      checked: true,
      importing,
      checkerFailure: undefined,
    })
    this.position()
    if (canvas && !importing && this.state.drawn === this.state.source.entry) this.warnOfRetyping(canvas).catch(report)
  }

  private async warnOfRetyping(canvas: Canvas) {
    const { problems } = this.state
    const found = await this.releases.retyped(canvas)
    if (found.length > 0 && this.state.checked && this.state.problems === problems) this.store.setState({ problems: [...found, ...problems] })
  }

  private position() {
    const placed = this.placer(this.state)
    if (placed) this.store.setState(placed)
  }
}
