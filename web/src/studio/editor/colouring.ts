// CodeMirror's own way to colour parses a file from its start, which in a large one holds up the keys and the core's
// answers. In YAML, the lines that enclose a place are all that is needed to read on from it.

import { yamlLanguage } from '@codemirror/lang-yaml'
import { highlightingFor } from '@codemirror/language'
import { RangeSetBuilder, type Text } from '@codemirror/state'
import { Decoration, type EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import { highlightTree, type Tag } from '@lezer/highlight'

/** More than this is in view only with very long lines, which stay plain. */
const longestColoured = 50_000

/** A list may be indented as little as its key, so a dash counts for half a step. Comments and empty lines enclose nothing. */
function depthOf(line: string): number {
  const indent = line.search(/\S/)
  return indent < 0 || line[indent] === '#' ? Infinity : indent + (line[indent] === '-' ? 0.5 : 0)
}

/** The lines above a position that enclose it, the outermost first. */
export function enclosingLines(doc: Text, position: number): string {
  let depth = Infinity
  let lines = ''
  for (const above = doc.iterRange(position, 0); depth > 0 && !above.next().done; ) {
    const own = depthOf(above.value)
    if (own >= depth) continue
    depth = own
    lines = `${above.value}\n${lines}`
  }
  return lines
}

function coloursOf({ state, viewport: { from, to } }: EditorView) {
  const lead = enclosingLines(state.doc, from)
  if (lead.length + to - from > longestColoured) return Decoration.none
  const marks = new RangeSetBuilder<Decoration>()
  const shift = from - lead.length
  const tree = yamlLanguage.parser.parse(lead + state.sliceDoc(from, to))
  const style = (tags: readonly Tag[]) => highlightingFor(state, tags)
  highlightTree(tree, { style }, (start, end, name) => marks.add(start + shift, end + shift, Decoration.mark({ class: name })), lead.length)
  return marks.finish()
}

/** Colours the YAML that is in view. */
export const colouring = ViewPlugin.define(
  (view) => ({
    marks: coloursOf(view),
    update({ docChanged, viewportChanged }: ViewUpdate) {
      if (docChanged || viewportChanged) this.marks = coloursOf(view)
    },
  }),
  { decorations: ({ marks }) => marks },
)
