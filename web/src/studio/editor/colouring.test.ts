import { yamlLanguage } from '@codemirror/lang-yaml'
import { Text } from '@codemirror/state'
import { classHighlighter, highlightTree } from '@lezer/highlight'
import { expect, test } from 'vitest'
import { enclosingLines } from './colouring'

const text = `version: 1
nodes:
  first:
    script: |
      key: in a script
        # and no comment
      - nor an item

    needs:
    - host: "one"
      other: 'two'
    # a comment
    - peer:
        filter: [ a,
          { b: c },
          d ]
    after: &anchor value
# at the margin
  second:
    list:
      - - x: 1
          y: 2
        - z
      - *anchor
last: "end"
`

function coloursFrom(lead: string, rest: string) {
  const found: string[] = []
  const whole = lead + rest
  highlightTree(yamlLanguage.parser.parse(whole), classHighlighter, (from, to, name) => found.push(`${name} ${whole.slice(from, to).trim()}`), lead.length)
  return found
}

test('from any line on, the enclosing lines give the colours that the whole text does', () => {
  const doc = Text.of(text.split('\n'))
  for (let number = 1; number <= doc.lines; number++) {
    const { from } = doc.line(number)
    expect(coloursFrom(enclosingLines(doc, from), text.slice(from)), `line ${number}`).toEqual(coloursFrom(text.slice(0, from), text.slice(from)))
  }
})
