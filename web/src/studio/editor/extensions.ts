import { defaultKeymap, indentWithTab } from '@codemirror/commands'
import { indentService } from '@codemirror/language'
import { lintGutter } from '@codemirror/lint'
import { search, searchKeymap } from '@codemirror/search'
import { EditorState, type Extension, StateEffect, StateField } from '@codemirror/state'
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view'
import type { Range } from '../../generated/core'
import { isYAML } from '../../project/files'
import { colouring } from './colouring'
import { theme } from './theme'
import { wrapping } from './wrapping'

/** Tints the lines of the node that is selected on the canvas. */
export const markNode = StateEffect.define<Range | null>()

const tint = Decoration.line({ class: 'cm-selectedNode' })

const markedNode = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const effect = effects.find((candidate) => candidate.is(markNode))
    if (!effect) return marks.map(changes)
    if (!effect.value) return Decoration.none
    const first = newDoc.lineAt(effect.value.from).number
    const length = newDoc.lineAt(effect.value.to).number - first + 1
    return Decoration.set(Array.from({ length }, (_, n) => tint.range(newDoc.line(first + n).from)))
  },
  provide: (field) => EditorView.decorations.from(field),
})

/** Indents a new line as the one before it, or deeper if that one opens a block. */
const indentation = indentService.of((context, position) => {
  const before = context.lineAt(position, -1).text.replace(/(^|\s)#.*/, '$1')
  const keyColumn = /^ *(- +)*/.exec(before)![0].length
  if (/:( +[|>][+-]?)? *$/.test(before)) return keyColumn + context.unit
  return before.includes(': ') ? keyColumn : /^ */.exec(before)![0].length
})

const comments = EditorState.languageData.of(() => [{ commentTokens: { line: '#' } }])

/** Types over a selection. Left to itself, Chromium adds a styled element, which the content security policy refuses. */
const typeOver = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || !data || view.state.readOnly || view.state.selection.main.empty) return false
    view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true })
    return true
  },
})

/** Everything but a history, which the session keeps for all views. */
export function extensions(path: string): Extension {
  return [
    lineNumbers(),
    lintGutter(),
    highlightSpecialChars(),
    search({ top: true }),
    keymap.of([...defaultKeymap, ...searchKeymap, indentWithTab]),
    isYAML(path) ? [colouring, comments, indentation] : [],
    wrapping,
    markedNode,
    typeOver,
    theme,
    EditorView.contentAttributes.of({ 'aria-label': `Text of ${path}`, tabindex: '0' }),
  ]
}
