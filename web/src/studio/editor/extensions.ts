import { defaultKeymap, indentWithTab } from '@codemirror/commands'
import { yaml } from '@codemirror/lang-yaml'
import { lintGutter } from '@codemirror/lint'
import { search, searchKeymap } from '@codemirror/search'
import { type Extension, StateEffect, StateField } from '@codemirror/state'
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view'
import type { Range } from '../../generated/core'
import { isYAML } from '../../project/files'
import { theme } from './theme'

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

/** Everything but a history, which the session keeps for all views. */
export function extensions(path: string): Extension {
  return [
    lineNumbers(),
    lintGutter(),
    highlightSpecialChars(),
    search({ top: true }),
    keymap.of([...defaultKeymap, ...searchKeymap, indentWithTab]),
    isYAML(path) ? yaml() : [],
    markedNode,
    theme,
    EditorView.contentAttributes.of({ 'aria-label': `Text of ${path}` }),
  ]
}
