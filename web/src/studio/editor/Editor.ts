import { type Diagnostic, setDiagnostics } from '@codemirror/lint'
import { Annotation, EditorSelection, EditorState, type Transaction, type TransactionSpec } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { createStore } from 'zustand'
import type { Caret, Change, FileProblems, FileRange, Problem, Range, Usages } from '../../generated/core'
import { report } from '../../ui/Toasts'
import { reveal, withChanges } from '../state/edits'
import { extentOf, type Session, type State } from '../state/Session'
import { assistance, type Host } from './assistance'
import { extensions, markNode } from './extensions'
import { Offsets, replacements } from './offsets'

/** Marks a transaction that only brings the editor up to date with the session. */
const following = Annotation.define<boolean>()

/** What the pane around the editor shows. */
export type PaneState = {
  /** A built-in or downloaded file, which is shown in place of the open one and cannot be edited. */
  foreign?: { path: string; text: string }
  usages?: Usages
  renaming?: { at: Caret; name: string; kind: string }
  /** The places that jumps have left, the latest last. */
  trail: Caret[]
}

/** CodeMirror as a view of the session's open file. */
export class Editor implements Host {
  readonly session: Session
  readonly view: EditorView
  readonly pane = createStore<PaneState>(() => ({ trail: [] }))
  private readonly unsubscribe: () => void
  private path = ''
  private text = ''
  private offsets = new Offsets('')

  constructor(session: Session, host: HTMLElement) {
    this.session = session
    // In a shadow root CodeMirror adds no style element, which the content security policy would refuse.
    const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' })
    this.view = new EditorView({ parent: root, root, dispatchTransactions: (transactions) => this.carryOut(transactions) })
    this.unsubscribe = session.store.subscribe((state, before) => this.follow(state, before))
    this.follow(session.state)
  }

  close() {
    this.unsubscribe()
    this.view.destroy()
  }

  caret(position = this.view.state.selection.main.head): Caret {
    return { file: this.path, offset: this.offsets.toText(position) }
  }

  inEditor({ from, to }: Range): Range {
    const clamp = (offset: number) => Math.min(this.offsets.toEditor(offset), this.view.state.doc.length)
    return { from: clamp(from), to: clamp(to) }
  }

  goToDefinition = (position?: number) =>
    this.attempt(async () => {
      const from = this.caret(position)
      const { term, definition } = await this.session.analysis.ask('Hover', from)
      if (!definition) throw new Error(term ? `“${term.name}” is part of TOSCA itself.` : 'Put the cursor on a name first.')
      await this.show(definition)
      this.pane.setState(({ trail }) => ({ trail: [...trail, from] }))
    })

  goBack = () =>
    this.attempt(async () => {
      const { trail } = this.pane.getState()
      const last = trail.at(-1)
      this.pane.setState({ trail: trail.slice(0, -1) })
      if (last) await this.show({ file: last.file, from: last.offset, to: last.offset })
    })

  findReferences = () =>
    this.attempt(async () => {
      const usages = await this.session.analysis.ask('References', this.caret())
      if (usages.items.length === 0) throw new Error('Put the cursor on a name that a file declares.')
      this.pane.setState({ usages })
    })

  startRenaming = () =>
    this.attempt(async () => {
      const at = this.caret()
      const { term, fixed } = await this.session.analysis.ask('Hover', at)
      if (fixed || !term) throw new Error(fixed)
      this.pane.setState({ renaming: { at, name: term.name, kind: term.kind } })
    })

  /** Selects a range of any file. */
  async show({ file, ...range }: FileRange) {
    if (this.session.state.source.files.has(file)) return reveal(this.session, file, range, true)
    const { text } = await this.session.analysis.ask('FileText', { file })
    this.pane.setState({ foreign: { path: file, text } })
    this.follow(this.session.state, this.session.state)
    this.reveal(range, true)
  }

  private attempt(work: () => Promise<void>): true {
    work().catch(report)
    return true
  }

  private follow(state: State, before?: State) {
    const revealed = state.reveal !== before?.reveal && state.reveal
    if (revealed || state.open !== before?.open) this.pane.setState({ foreign: undefined })
    if (state.source !== before?.source) this.pane.setState({ usages: undefined })
    const { path, text } = this.pane.getState().foreign ?? { path: state.open, text: state.source.files.get(state.open)?.text ?? '' }
    const opened = path !== this.path
    if (opened) this.open(path, text, path !== state.open)
    else if (text !== this.text) this.replace(text, state.travelled)

    const stale = (key: keyof State) => opened || state[key] !== before?.[key]
    // As one transaction, since each has the page laid out.
    const marks: TransactionSpec[] = []
    if (state.checked && stale('problems')) marks.push(this.problemMarks(state))
    if (state.checked && (stale('extents') || stale('selection') || stale('broken'))) marks.push(this.selectionMark(state))
    if (marks.length > 0) this.view.dispatch(...marks)
    if (revealed) this.reveal(revealed, revealed.focus)
  }

  private open(path: string, text: string, readOnly: boolean) {
    this.path = path
    this.remember(text)
    this.view.setState(EditorState.create({ doc: text, extensions: [assistance(this, path), extensions(path), EditorState.readOnly.of(readOnly)] }))
  }

  private remember(text: string) {
    this.text = text
    this.offsets = new Offsets(text)
  }

  /** Changes only what differs, so that the cursor keeps its place, unless it is to go to the change. */
  private replace(text: string, withCursor = false) {
    this.remember(text)
    const changes = replacements(this.view.state.doc.toString(), text.replace(/\r\n?/g, '\n'))
    const [first] = changes
    const selection = withCursor && first ? { anchor: first.from + first.insert.length } : undefined
    this.view.dispatch({ changes, selection, scrollIntoView: withCursor && this.view.hasFocus, annotations: following.of(true) })
  }

  /** Tells the session what the user has typed before showing it, so that the core checks it meanwhile. */
  private carryOut(transactions: readonly Transaction[]) {
    for (const transaction of transactions) if (transaction.docChanged && !transaction.annotation(following)) this.pass(transaction)
    this.view.update(transactions)
    if (transactions.some((transaction) => !transaction.docChanged && transaction.isUserEvent('select'))) this.selectNodeAtCursor()
  }

  private pass({ changes }: Transaction) {
    const { offsets, path: file } = this
    const typed: Change[] = []
    changes.iterChanges((from, to, _from, _to, inserted) => {
      typed.push({ file, from: offsets.toText(from), to: offsets.toText(to), text: inserted.sliceString(0, inserted.length, offsets.lineEnd) })
    })
    const source = withChanges(this.session.state.source, typed)
    this.remember(source.files.get(file)!.text!)
    this.session.commit(source, true)
  }

  private selectNodeAtCursor() {
    const { canvas, extents = [], selection, drawn, broken, checked } = this.session.state
    if (!checked || broken || this.path !== drawn) return
    const line = this.view.state.doc.lineAt(this.view.state.selection.main.head)
    const { offset } = this.caret()
    const onLine = extents.filter(({ from, to }) => from <= this.offsets.toText(line.to) && this.offsets.toText(line.from) <= to)
    const extent = onLine.findLast(({ from }) => from <= offset) ?? onLine[0]
    const card = extent && canvas?.cards[extents.indexOf(extent)]
    if (selection.nodes.length > 1 || selection.nodes[0] !== card?.name) this.session.store.setState({ selection: { ...selection, nodes: card ? [card.name] : [], links: [] } })
  }

  /** The session has the problems of what the drawn file leads to. Any other file is checked while it is open. */
  private problemMarks({ problems, source, drawn, importing }: State): TransactionSpec {
    const file = this.path
    const own = problems.filter(({ report }) => report.file === file)
    if (own.length > 0 || file === drawn || !source.files.has(file) || importing) return this.marksOf(own)
    const show = (found: FileProblems) => file === this.path && source === this.session.state.source && this.view.dispatch(this.marksOf(found.problems))
    this.session.analysis.ask('FileProblems', { file }).then(show, report)
    return {}
  }

  private marksOf(problems: Problem[]): TransactionSpec {
    const mark = ({ range, report }: Problem): Diagnostic => ({ ...this.inEditor(range), severity: report.severity === 'error' ? 'error' : 'warning', message: report.message })
    return setDiagnostics(this.view.state, problems.map(mark))
  }

  private selectionMark(state: State): TransactionSpec {
    const { nodes } = state.selection
    const extent = nodes.length === 1 && this.path === state.drawn && extentOf(state, nodes[0])
    return { effects: markNode.of(extent ? this.inEditor(extent) : null) }
  }

  private reveal(range: Range, focus: boolean) {
    const { from, to } = this.inEditor(range)
    const { doc } = this.view.state
    // Of a long node the start matters, and the inspector is about to take the lower half of the column.
    const y = focus ? 'center' : doc.lineAt(to).number - doc.lineAt(from).number > 8 ? 'start' : 'nearest'
    const effects = EditorView.scrollIntoView(EditorSelection.range(to, from), { y, yMargin: y === 'nearest' ? 48 : 20 })
    this.view.dispatch({ effects, selection: focus ? { anchor: from, head: to } : undefined })
    if (focus) this.view.focus()
  }
}
