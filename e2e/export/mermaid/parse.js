// Prints the labels and the arrows that Mermaid's own parser finds in a flowchart.
import { readFileSync } from 'node:fs'
import { JSDOM } from 'jsdom'

const { window } = new JSDOM()
Object.assign(globalThis, { window, document: window.document })
const { default: mermaid } = await import('mermaid')

const text = readFileSync(process.argv[2], 'utf8')
await mermaid.parse(text)
const { db } = await mermaid.mermaidAPI.getDiagramFromText(text)

// The parser holds an entity code in this form until the label is drawn.
const decoded = (label) => label.replace(/ﬂ°°(\d+)¶ß/g, (_, code) => String.fromCodePoint(code)).replaceAll('\n', ' | ')
const label = (id) => decoded(db.getVertices().get(id).text)
for (const frame of db.getSubGraphs()) console.log(`frame ${decoded(frame.title)}: ${frame.nodes.length}`)
for (const edge of db.getEdges()) console.log(`${label(edge.start)} --${decoded(edge.text)}--> ${label(edge.end)}`)
