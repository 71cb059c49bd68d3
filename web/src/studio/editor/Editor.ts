import { type Diagnostic, setDiagnostics } from '@codemirror/lint'
import { Annotation, EditorSelection, EditorState } from '@codemirror/state'
import { EditorView, type ViewUpdate } from '@codemirror/view'
import type { Change, Problem, Range } from '../../generated/core'
import { capitalized } from '../../ui/format'
import { applyRemedy, withChanges } from '../state/edits'
import type { Session, State } from '../state/Session'
import { extensions, markNode } from './extensions'
import { Offsets, replacement } from './offsets'

/** Marks a transaction that only brings the editor up to date with the session. */
const following = Annotation.define<boolean>()

/** CodeMirror as a view of the session's open file. */
export class Editor {
  private readonly session: Session
  private readonly view: EditorView
  private readonly unsubscribe: () => void
  private path?: string
  private text = ''
  private offsets = new Offsets('')

  constructor(session: Session, host: HTMLElement) {
    this.session = session
    // In a shadow root CodeMirror adds no style element, which the content security policy would refuse.
    const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' })
    this.view = new EditorView({ parent: root, root })
    this.unsubscribe = session.store.subscribe((state, before) => this.follow(state, before))
    this.follow(session.state)
  }

  close() {
    this.unsubscribe()
    this.view.destroy()
  }

  private follow(state: State, before?: State) {
    const text = state.source.files.get(state.open)?.text ?? ''
    const opened = state.open !== this.path
    if (opened) this.open(state.open, text)
    else if (text !== this.text) this.replace(text)

    const stale = (key: keyof State) => opened || state[key] !== before?.[key]
    if (state.checked && stale('problems')) this.showProblems(state.problems)
    if (state.checked && (stale('canvas') || stale('selection') || stale('broken'))) this.showSelection(state)
    if (state.reveal && state.reveal !== before?.reveal) this.reveal(state.reveal, state.reveal.focus)
  }

  private open(path: string, text: string) {
    this.path = path
    this.remember(text)
    const listener = EditorView.updateListener.of((update) => this.pass(update))
    this.view.setState(EditorState.create({ doc: text, extensions: [extensions(path), listener] }))
  }

  private remember(text: string) {
    this.text = text
    this.offsets = new Offsets(text)
  }

  private replace(text: string) {
    this.remember(text)
    const changes = replacement(this.view.state.doc.toString(), text.replace(/\r\n?/g, '\n'))
    const selection = { anchor: changes.from + changes.insert.length }
    this.view.dispatch({ changes, selection, scrollIntoView: this.view.hasFocus, annotations: following.of(true) })
  }

  /** Passes what the user typed to the session. */
  private pass({ docChanged, transactions, changes }: ViewUpdate) {
    if (!docChanged || transactions.some((transaction) => transaction.annotation(following))) return
    const { offsets } = this
    const file = this.path!
    const typed: Change[] = []
    changes.iterChanges((from, to, _from, _to, inserted) => {
      typed.push({ file, from: offsets.toText(from), to: offsets.toText(to), text: inserted.sliceString(0, inserted.length, offsets.lineEnd) })
    })
    const source = withChanges(this.session.state.source, typed)
    this.remember(source.files.get(file)!.text!)
    this.session.commit(source, true)
  }

  private inEditor({ from, to }: Range): Range {
    const clamp = (offset: number) => Math.min(this.offsets.toEditor(offset), this.view.state.doc.length)
    return { from: clamp(from), to: clamp(to) }
  }

  private showProblems(problems: Problem[]) {
    const diagnostics = problems
      .filter(({ report }) => report.file === this.path)
      .map(
        (problem): Diagnostic => ({
          ...this.inEditor(problem.range),
          severity: problem.report.severity === 'error' ? 'error' : 'warning',
          message: problem.report.message,
          actions: problem.remedy && [{ name: capitalized(problem.remedy.title), apply: () => applyRemedy(this.session, problem) }],
        }),
      )
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics))
  }

  private showSelection({ canvas, selection: { nodes }, source, broken }: State) {
    const card = nodes.length === 1 && !broken && this.path === source.entry && canvas?.cards.find(({ name }) => name === nodes[0])
    this.view.dispatch({ effects: markNode.of(card ? this.inEditor(card.range) : null) })
  }

  private reveal(range: Range, focus: boolean) {
    const { from, to } = this.inEditor(range)
    const effects = EditorView.scrollIntoView(EditorSelection.range(to, from), { y: 'nearest', yMargin: 48 })
    this.view.dispatch({ effects, selection: focus ? { anchor: from, head: to } : undefined })
    if (focus) this.view.focus()
  }
}
