import type { Canvas, FileContent, Kept, Snapshot } from '../generated/core'
import { changedLines } from '../project/lines'

// The core is sent, and sends back, only what differs from the message before.

const bytesIn = (text: string) => new TextEncoder().encode(text).length

/** The lines of a text from the first to the last that changed. Whole lines, so that no character is cut in two. */
export function abridged(before: string, after: string): Pick<FileContent, 'text' | 'kept'> {
  const { from, rest } = changedLines(before, after)
  const to = after.length - rest
  return { text: after.slice(from, to), kept: { head: bytesIn(after.slice(0, from)), tail: bytesIn(after.slice(to)) } }
}

function restored<T>(before: T[], middle: T[], { head, tail }: Kept): T[] {
  return middle.length === 0 && head + tail === before.length ? before : before.slice(0, head).concat(middle, before.slice(before.length - tail))
}

/** Completes a brief canvas. What has not changed stays the same object, and so is not laid out or drawn again. */
export function wholeCanvas(before: Canvas | undefined, canvas: Canvas, { keptCards, keptLinks }: Snapshot): Canvas {
  if (!before) return canvas
  const [cards, links] = [restored(before.cards, canvas.cards, keptCards), restored(before.links, canvas.links, keptLinks)]
  const rest = ({ version, collections }: Canvas) => JSON.stringify([version, collections])
  return cards === before.cards && links === before.links && rest(canvas) === rest(before) ? before : { ...canvas, cards, links }
}
