import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from '@codemirror/view'

const deepestHang = 24

const hanger = new MatchDecorator({
  regexp: /^ *(?=\S)./g,
  decorate(add, from, _, [lead]) {
    const hang = Math.min(lead.length + 1, deepestHang)
    add(from, from, Decoration.line({ attributes: { style: `padding-left: calc(6px + ${hang}ch); text-indent: -${hang}ch` } }))
  },
})

const hangingIndent = ViewPlugin.define(
  (view) => ({
    marks: hanger.createDeco(view),
    update({ docChanged, viewportChanged }: ViewUpdate) {
      if (docChanged || viewportChanged) this.marks = hanger.createDeco(view)
    },
  }),
  { decorations: ({ marks }) => marks },
)

/** Wraps long lines, and indents what is wrapped, so that the structure of the YAML stays visible. */
export const wrapping = [EditorView.lineWrapping, hangingIndent]
