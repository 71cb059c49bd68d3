import { acceptCompletion, autocompletion, type Completion, type CompletionContext, type CompletionResult, startCompletion } from '@codemirror/autocomplete'
import { type Extension, Prec, StateEffect, StateField } from '@codemirror/state'
import { closeHoverTooltips, EditorView, hoverTooltip, keymap, type Tooltip } from '@codemirror/view'
import type { Caret, Completions, Range, Remedy, Term } from '../../generated/core'
import { isYAML, type Source } from '../../project/files'
import { capitalized } from '../../ui/format'
import { report } from '../../ui/Toasts'
import { withChanges } from '../state/edits'
import type { Session } from '../state/Session'

/** What the editor offers to its assistance. */
export type Host = {
  session: Session
  view: EditorView
  caret(position?: number): Caret
  inEditor(range: Range): Range
  goToDefinition(position?: number): boolean
  goBack(): boolean
  findReferences(): boolean
  startRenaming(): boolean
}

/** Completion, hover, fixes and the keys that navigate. All that they know of TOSCA, they ask the core. */
export function assistance(host: Host, path: string): Extension {
  if (!isYAML(path) && path !== host.session.state.drawn) return []
  const keys = keymap.of([
    { key: 'Tab', run: acceptCompletion },
    { key: 'F12', run: () => host.goToDefinition(), shift: host.findReferences, preventDefault: true },
    { key: 'F2', run: host.startRenaming, stopPropagation: true },
    { key: 'Mod-Alt--', run: host.goBack, preventDefault: true },
    { key: 'Mod-.', run: offerFixes, preventDefault: true },
  ])
  const click = EditorView.domEventHandlers({
    mousedown: (event, view) => (event.ctrlKey || event.metaKey) && event.button === 0 && host.goToDefinition(view.posAtCoords(event, false)),
  })
  const complete = completer(host)
  const source = (context: CompletionContext) => (context.state.field(fixing) ? fixes(host, context) : words(host, complete, context))
  return [
    Prec.high([keys, click]),
    fixing,
    reachableList,
    autocompletion({ override: [source], icons: false, activateOnCompletion: ({ apply }) => typeof apply === 'string' && apply.endsWith(': ') }),
    hoverTooltip((_, position) => hover(host, position), { hideOnChange: true }),
  ]
}

/** The list of suggestions scrolls, and what scrolls must be able to take the focus. */
const reachableList = EditorView.updateListener.of(({ view }) => view.dom.querySelector('.cm-tooltip-autocomplete > ul')?.setAttribute('tabindex', '0'))

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className })
  made.append(...children)
  return made
}

function card({ name, kind, detail, description, facts = [] }: Term): HTMLElement {
  const head = element('div', 'cm-termHead', element('strong', '', name), element('span', 'cm-termKind', [kind, detail].filter(Boolean).join(' · ')))
  return element('div', 'cm-term', head, description ? element('p', '', description) : '', ...facts.map((fact) => element('p', 'cm-termFact', fact)))
}

const word = /[\w$./-]*$/

/** Suggestions come unasked at the first word of a key, a value or an item, but not in the middle of prose. */
const opening = /(^\s*(- +)*(?=\S)|(- |[:,] +|[[{] *|: +[\d.]+ ))["']?[\w$./:-]*$/

/** If the typing has gone on, the core may have seen a longer word than the editor asked about. Only what was typed is then replaced. */
export async function completionsAt(session: Session, caret: Caret): Promise<Completions> {
  const { source } = session.state
  const { items, range } = await session.analysis.ask('Complete', caret)
  return { items, range: source === session.state.source ? range : { from: range.from, to: caret.offset } }
}

/** The core checks the whole project for an answer, which does not depend on the word being typed. So it is asked once a word. */
function completer(host: Host) {
  let last: { before: string; after: string; at: number; answer: Promise<Completions> } | undefined
  return async (context: CompletionContext): Promise<Completions> => {
    const caret = host.caret(context.pos)
    const text = host.session.state.source.files.get(caret.file)!.text!
    const [before, after] = [text.slice(0, caret.offset - context.matchBefore(word)!.text.length), text.slice(caret.offset)]
    if (context.explicit || last?.before !== before || last.after !== after) last = { before, after, at: caret.offset, answer: completionsAt(host.session, caret) }
    const grown = caret.offset - last.at
    const { items, range } = await last.answer
    return { items, range: { from: range.from, to: range.to + grown } }
  }
}

async function words(host: Host, complete: ReturnType<typeof completer>, context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context
  const line = state.doc.lineAt(pos)
  const before = line.text.slice(0, pos - line.from).slice(-200)
  if (state.readOnly || (!explicit && (!opening.test(before) || before.endsWith(':')))) return null
  const { items, range } = await complete(context)
  const options = items.map(
    (item, index): Completion => ({
      label: item.name,
      apply: item.text,
      detail: item.urgent ? 'required' : item.kind === 'keyname' ? undefined : item.detail,
      sortText: String(index).padStart(6, '0'),
      info: item.description || item.facts ? () => card(item) : undefined,
    }),
  )
  return { ...host.inEditor(range), options, validFor: new RegExp(`^${word.source}`) }
}

function applyFix(session: Session, checked: Source, { changes }: Remedy) {
  if (session.state.source === checked) session.commit(withChanges(checked, changes)) // else its ranges point at other text
}

const fixesIn = async (host: Host, from: number, to: number) =>
  (await host.session.analysis.ask('Fixes', { file: host.caret().file, from: host.caret(from).offset, to: host.caret(to).offset })).items

async function hover(host: Host, position: number): Promise<Tooltip | null> {
  const { session, view } = host
  const { source } = session.state
  const [{ term, range }, remedies] = await Promise.all([session.analysis.ask('Hover', host.caret(position)), fixesIn(host, position, position)])
  if (!term && remedies.length === 0) return null
  const button = (remedy: Remedy) => {
    const apply = () => {
      view.dispatch({ effects: closeHoverTooltips })
      applyFix(session, source, remedy)
    }
    return Object.assign(element('button', 'cm-diagnosticAction', capitalized(remedy.title)), { onclick: apply })
  }
  const { from, to } = term ? host.inEditor(range) : (view.state.wordAt(position) ?? { from: position, to: position })
  const dom = element('div', '', remedies.length > 0 ? element('div', 'cm-fixes', ...remedies.map(button)) : '', term ? card(term) : '')
  return { pos: from, end: to, above: true, create: () => ({ dom }) }
}

const askForFixes = StateEffect.define<boolean>()

/** Set while the list at the cursor is to hold fixes, not words. */
const fixing = StateField.define({
  create: () => false,
  update: (asked, { effects, docChanged, selection }) => effects.find((effect) => effect.is(askForFixes))?.value ?? (asked && !docChanged && !selection),
})

export function offerFixes(view: EditorView): boolean {
  view.focus()
  view.dispatch({ effects: askForFixes.of(true) })
  return startCompletion(view)
}

async function fixes(host: Host, { state, pos }: CompletionContext): Promise<CompletionResult> {
  const { source } = host.session.state
  const { from, to } = state.doc.lineAt(pos)
  const remedies = await fixesIn(host, from, to)
  host.view.dispatch({ effects: askForFixes.of(false) })
  if (remedies.length === 0) report('There is no fix for this line.')
  return { from: pos, filter: false, options: remedies.map((remedy) => ({ label: capitalized(remedy.title), apply: () => applyFix(host.session, source, remedy) })) }
}
