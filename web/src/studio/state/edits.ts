import type { Change, Intent, Problem, Range } from '../../generated/core'
import { patched, type ProjectFile, type Source, withText } from '../../project/files'
import { arrange, nestedScene } from '../canvas/scene'
import { inform, report } from '../../ui/Toasts'
import { type Point, type Positions, withPositions } from './layout'
import { extentOf, type Selection, type Session } from './Session'

/** Applies changes whose ranges all refer to the source as it is. */
export function withChanges(source: Source, changes: Change[]): Source {
  const patch = new Map<string, ProjectFile>()
  for (const path of new Set(changes.map(({ file }) => file))) {
    const file = source.files.get(path)
    if (file?.text === undefined) throw new Error(`${path} cannot be edited here.`)
    let text = ''
    let end = 0
    for (const change of changes.filter((one) => one.file === path).sort((a, b) => a.from - b.from)) {
      text += file.text.slice(end, change.from) + change.text
      end = change.to
    }
    patch.set(path, withText(file, text + file.text.slice(end)))
  }
  return { ...source, files: patched(source.files, patch) }
}

/** Asks until the answer is about the text as it is. If that moves on meanwhile, the answer's ranges are of no use. */
export async function ofPresentText<Answer>(session: Session, ask: () => Promise<Answer>): Promise<Answer> {
  const { source } = session.state
  const answer = await ask()
  return source === session.state.source ? answer : ofPresentText(session, ask)
}

/** Has the core turn an intent into changes of the text, and makes them. An added node is put at the given point. */
export const attempt = (session: Session, intent: Intent, at?: Point) => session.inTurn(() => carryOut(session, intent, at))

async function carryOut(session: Session, intent: Intent, at?: Point) {
  const outcome = await ofPresentText(session, () => session.analysis.ask('Edit', intent))
  const [first] = outcome.changes
  if (!first) return

  // Fix every position along with a change of shape, so that the picture does not jump.
  const positions = new Map(session.state.positions)
  for (const name of intent.remove?.nodes ?? []) positions.delete(name)
  if (outcome.added && at) positions.set(outcome.added, at)
  const edited = withChanges(session.state.source, outcome.changes)
  session.commit(intent.revise ? edited : withPositions(edited, session.state.drawn, positions))
  if (outcome.notice) inform(outcome.notice)
  if (outcome.added) session.store.setState({ selection: { nodes: [outcome.added], links: [] } })
  if (intent.remove) session.store.setState({ selection: { nodes: [], links: [] } })
  else reveal(session, first.file, { from: first.from, to: first.from + first.text.length })
}

/** Attempts an intent, and tells the user if it is refused. */
export const perform = (session: Session, intent: Intent, at?: Point) => attempt(session, intent, at).catch(report)

export function move(session: Session, moved: Positions) {
  session.commit(withPositions(session.state.source, session.state.drawn, new Map([...session.state.positions, ...moved])))
}

export function tidy(session: Session) {
  const { canvas, source, drawn } = session.state
  if (!canvas) return
  session.commit(withPositions(source, drawn, arrange(nestedScene(canvas))))
  session.store.setState(({ arrangements }) => ({ arrangements: arrangements + 1 }))
}

/** Mends problems as one step. A remedy that touches the text of an earlier one is left for the next time. */
export function applyRemedies(session: Session, problems: Problem[]) {
  if (!session.state.checked) return // between a keystroke and its check, the ranges point at other text
  const taken: Change[] = []
  const clashes = ({ file, from, to }: Change) => taken.some((other) => other.file === file && other.from <= to && from <= other.to)
  for (const { remedy } of problems) if (remedy && !remedy.changes.some(clashes)) taken.push(...remedy.changes)
  session.commit(withChanges(session.state.source, taken))
}

/** Opens a file in the editor, and scrolls to a range of it. */
export function reveal(session: Session, file: string, { from, to }: Range, focus = false) {
  if (session.state.source.files.has(file)) session.store.setState({ open: file, reveal: { from, to, focus } })
}

/** Selects on the canvas. The editor follows a single node. */
export function select(session: Session, selection: Selection) {
  session.store.setState({ selection })
  const extent = selection.nodes.length === 1 && extentOf(session.state, selection.nodes[0])
  if (extent) reveal(session, session.state.drawn, extent)
}
