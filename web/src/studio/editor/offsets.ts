import { changedLines, commonEnds, hunks, linesOf } from '../../project/lines'

/**
 * Translates between offsets in a file's exact text and offsets in the editor, where every line end is one
 * character. The text is never rebuilt from the editor's, so even mixed line ends stay as they were saved.
 */
export class Offsets {
  /** Where each CRLF starts in the text. */
  private readonly pairs: number[]
  readonly lineEnd: string

  constructor(text: string) {
    this.pairs = Array.from(text.matchAll(/\r\n/g), ({ index }) => index)
    this.lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n'
  }

  toEditor(offset: number): number {
    return offset - this.pairsWhile((start) => start < offset)
  }

  toText(offset: number): number {
    return offset + this.pairsWhile((start, earlier) => start - earlier < offset)
  }

  private pairsWhile(holds: (start: number, index: number) => boolean): number {
    let [low, high] = [0, this.pairs.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (holds(this.pairs[middle]!, middle)) low = middle + 1
      else high = middle
    }
    return low
  }
}

/** The one replacement that turns a text into another, leaving their common start and end alone. */
function replacement(before: string, after: string) {
  const { head: from, tail } = commonEnds(before, after)
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) }
}

/** The small replacements that turn a text into another. */
export function replacements(before: string, after: string) {
  const { from: first, rest } = changedLines(before, after)
  const changedOf = (text: string) => linesOf(text.slice(first, text.length - rest))
  const lines = changedOf(before)
  let [line, offset] = [0, first]
  const startOf = (wanted: number) => {
    while (line < wanted) offset += lines[line++]!.length
    return offset
  }
  return hunks(lines, changedOf(after)).map((hunk) => {
    const start = startOf(hunk.from)
    const { from, to, insert } = replacement(before.slice(start, startOf(hunk.to)), hunk.lines.join(''))
    return { from: start + from, to: start + to, insert }
  })
}
