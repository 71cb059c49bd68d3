import { createStore, type StoreApi } from 'zustand'
import { Analysis, differs } from '../../core/Analysis'
import type { Core } from '../../core/Core'
import type { Canvas, Problem, Range, Snapshot } from '../../generated/core'
import type { Project } from '../../generated/wire'
import { changedPaths, layoutPath, type Source, type SourceRevision } from '../../project/files'
import { messageOf } from '../../ui/format'
import { report } from '../../ui/Toasts'
import { Arranger, shapeOf } from './Arranger'
import { History } from './History'
import { type Positions, savedPositions } from './layout'
import { place } from './placement'
import { Saver, type SaveState } from './Saver'

export type Selection = { nodes: string[]; links: string[] }

export type State = {
  project: Project
  /** The text is the design: all else is derived from this. */
  source: Source
  saving: SaveState
  canUndo: boolean
  canRedo: boolean

  /** The last good picture. Broken is set while the text gives none. */
  canvas?: Canvas
  broken: boolean
  problems: Problem[]
  /** Checked is set while the problems and the canvas's ranges belong to the present text. */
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

/** One project, open in the studio. */
export class Session {
  readonly store: StoreApi<State>
  readonly analysis: Analysis
  readonly saver: Saver
  readonly arranger = new Arranger()
  private intents: Promise<unknown> = Promise.resolve()
  private history = new History()
  /** The automatic layout, which serves until the project has positions of its own. */
  private automatic: { shape?: string; count?: number; positions: Positions } = { positions: new Map() }

  constructor(core: Core, project: Project, base: SourceRevision, source: Source, backupKey: string) {
    this.store = createStore<State>(() => ({
      project,
      source,
      saving: { status: 'saved' },
      ...this.history.abilities,
      broken: false,
      problems: [],
      checked: false,
      importing: false,
      positions: new Map(),
      arrangements: savedPositions(source).size > 0 ? 1 : 0,
      selection: { nodes: [], links: [] },
      open: source.entry,
    }))
    this.analysis = new Analysis(core, project.id, {
      onSnapshot: (snapshot) => this.show(snapshot),
      onFailure: (error) => this.store.setState({ checkerFailure: messageOf(error) }),
    })
    this.saver = new Saver(project.id, base, backupKey, {
      current: () => this.state.source,
      adopt: (merged) => {
        // Undoing from here would also undo the work of others.
        if (changedPaths(this.state.source.files, merged.files).length > 0) this.history = new History()
        this.replace(merged)
      },
      onState: (saving) => this.store.setState({ saving }),
    })
    this.analysis.update(source)
    if (source !== base) this.saver.changed()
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
    this.arranger.close()
    await this.intents
    await this.saver.close()
  }

  /** Makes an edit, as one step of the history. Typed edits in quick succession share a step. */
  commit(source: Source, typed = false) {
    this.history.record(this.state.source, typed)
    this.change(source)
  }

  undo() {
    this.change(this.history.undo(this.state.source))
  }

  redo() {
    this.change(this.history.redo(this.state.source))
  }

  private change(source: Source | undefined) {
    if (!source) return
    this.replace(source)
    this.saver.changed()
  }

  private replace(source: Source) {
    const { source: before, checked, open } = this.state
    this.store.setState({
      source,
      ...this.history.abilities,
      checked: checked && !differs(before, source),
      open: source.files.has(open) ? open : source.entry,
    })
    if (before.files.get(layoutPath) !== source.files.get(layoutPath)) this.position()
    this.analysis.update(source)
  }

  private show({ canvas, problems, wanted }: Snapshot) {
    // Until its imports are here, a design is full of types that merely seem unknown.
    const importing = wanted.length > 0
    const shown = canvas ?? this.state.canvas
    this.store.setState({
      canvas: shown,
      broken: !canvas,
      problems: importing ? [] : problems,
      checked: true,
      importing,
      checkerFailure: undefined,
    })
    this.position()
  }

  private position() {
    const { canvas, source, positions } = this.state
    if (!canvas) return
    const saved = savedPositions(source)
    if (saved.size === 0) this.arrangeAutomatically(canvas)
    this.store.setState({ positions: place(canvas.cards, saved.size > 0 ? saved : this.automatic.positions, positions) })
  }

  private arrangeAutomatically(canvas: Canvas) {
    const shape = JSON.stringify(shapeOf(canvas))
    const sameCount = canvas.cards.length === this.automatic.count
    // A half-typed word makes lines come and go, and the picture should not jump with them.
    const unfinished = sameCount && this.state.problems.some(({ report }) => report.severity === 'error')
    if (shape === this.automatic.shape || unfinished) return
    this.automatic = { ...this.automatic, shape, count: canvas.cards.length }
    this.arranger.arrange(canvas).then((positions) => {
      if (!positions || savedPositions(this.state.source).size > 0) return
      const reframe = this.state.arrangements === 0 || positions.size !== this.automatic.positions.size
      this.automatic.positions = positions
      this.position()
      if (reframe) this.store.setState(({ arrangements }) => ({ arrangements: arrangements + 1 }))
    }, report)
  }
}
