// Has Mermaid read and draw a flowchart, and prints the drawing.
import { readFileSync } from 'node:fs'
import mermaid from 'mermaid'

const text = readFileSync(process.argv[2], 'utf8')
const { warnings } = await mermaid.parse(text)
if (warnings.length > 0) throw new Error(JSON.stringify(warnings))
console.log((await mermaid.render('topology', text)).svg)
