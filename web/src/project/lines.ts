import { diffArrays } from 'diff'

/** Splits a text into lines that keep their ends, so that joining them gives the same text. */
export const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? []

/** Counts what two texts, or two lists of lines, have in common at the start, and in the rest at the end. */
export function commonEnds<T extends string | string[]>(before: T, after: T): { head: number; tail: number } {
  const shorter = Math.min(before.length, after.length)
  // Texts are first compared in blocks, which is many times faster.
  const block = 1024
  const alike = (from: number, to?: number) => typeof before === 'string' && before.slice(from, to) === after.slice(from, to)
  let head = 0
  while (head + block <= shorter && alike(head, head + block)) head += block
  while (head < shorter && before[head] === after[head]) head++
  let tail = 0
  while (tail + block <= shorter - head && alike(-tail - block, -tail || undefined)) tail += block
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++
  return { head, tail }
}

/** The whole lines from the first to the last that differ: where they start, and how much follows them in both texts. */
export function changedLines(before: string, after: string): { from: number; rest: number } {
  const { head, tail } = commonEnds(before, after)
  return { from: after.slice(0, head).lastIndexOf('\n') + 1, rest: after.length - (after.indexOf('\n', after.length - tail) + 1 || after.length) }
}

/** New lines in place of the old ones from one index up to another. */
export type Hunk = { from: number; to: number; lines: string[] }

/** Comparing takes time by the square of the differences. Past this many, all between the first and the last is one. */
const mostDifferences = 2000

export function hunks(before: string[], after: string[]): Hunk[] {
  const { head, tail } = commonEnds(before, after)
  const middle = after.slice(head, after.length - tail)
  const parts = diffArrays(before.slice(head, before.length - tail), middle, { maxEditLength: mostDifferences })
  if (!parts) return [{ from: head, to: before.length - tail, lines: middle }]

  const all: Hunk[] = []
  let at = head
  for (const { added, removed, value } of parts) {
    if ((added || removed) && all.at(-1)?.to !== at) all.push({ from: at, to: at, lines: [] })
    if (added) all.at(-1)!.lines = value
    else at += value.length
    if (removed) all.at(-1)!.to = at
  }
  return all
}

/** Lines that two people changed in different ways. Lead is the text just above them. */
export type Clash = { line: number; lead: string; mine: string; theirs: string }

type Sided = Hunk & { mine: boolean }

const resizes = ({ from, to, lines }: Hunk) => lines.length !== to - from

/**
 * Changes of neighbouring lines are independent, unless both add or remove lines: a property that is added to a
 * node which the other deletes must not end up in the node above.
 */
const collide = (earlier: Sided, later: Sided) => later.from < earlier.to || (later.from === earlier.to && resizes(earlier) && resizes(later))

/** Combines two texts that grew from one. Settle gives the text for each clash. */
export function mergeLines(base: string, mine: string, theirs: string, settle: (clash: Clash) => string): string {
  const old = linesOf(base)
  const changesOf = (text: string, isMine: boolean) => hunks(old, linesOf(text)).map((hunk): Sided => ({ ...hunk, mine: isMine }))
  const groups: { from: number; to: number; reach: Sided; members: Sided[] }[] = []
  for (const hunk of [...changesOf(mine, true), ...changesOf(theirs, false)].sort((a, b) => a.from - b.from || a.to - b.to)) {
    const group = groups.at(-1)
    if (group && collide(group.reach, hunk)) {
      group.members.push(hunk)
      if (hunk.to >= group.to) Object.assign(group, { to: hunk.to, reach: hunk })
    } else {
      groups.push({ from: hunk.from, to: hunk.to, reach: hunk, members: [hunk] })
    }
  }

  let text = ''
  let done = 0
  const lineEnd = /\r\n?|\n/.exec(base)?.[0] ?? '\n'
  for (const { from, to, members } of groups) {
    const version = (isMine: boolean) => applied(old, from, to, members.filter((hunk) => hunk.mine === isMine))
    const [my, their, unchanged] = [version(true), version(false), old.slice(from, to).join('')]
    const lead = old.slice(Math.max(from - 2, 0), from).join('')
    const part = my === their || their === unchanged ? my : my === unchanged ? their : settle({ line: from + 1, lead, mine: my, theirs: their })
    text = joined(text + old.slice(done, from).join(''), part, lineEnd)
    done = to
  }
  return text + old.slice(done).join('')
}

/** Puts lines after others, the last of which may lack its end. */
export function joined(first: string, second: string, lineEnd = /\r\n?|\n/.exec(first + second)?.[0] ?? '\n'): string {
  return first === '' || second === '' || first.endsWith('\n') || first.endsWith('\r') ? first + second : first + lineEnd + second
}

function applied(old: string[], from: number, to: number, changes: Hunk[]): string {
  let text = ''
  for (const hunk of changes) {
    text += old.slice(from, hunk.from).join('') + hunk.lines.join('')
    from = hunk.to
  }
  return text + old.slice(from, to).join('')
}
