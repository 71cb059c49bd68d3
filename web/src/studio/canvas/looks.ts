import type { Canvas, PortState } from '../../generated/core'

/** What tells the lines of one relationship type from the others: a hue and, for those who see no hue, an arrowhead. */
export type Look = { hue: number; tip: string; hollow: boolean }

// Eight hues and five tips come together in forty ways. The tips point right, at the origin.
const hues = [262, 165, 45, 330, 215, 120, 15, 295]
const tips: [path: string, hollow: boolean][] = [
  ['M-1 0-9-4V4Z', false],
  ['M-1 0-5.5-4-10 0-5.5 4Z', true],
  ['M-1 0a3.5 3.5 0 0 0-7 0a3.5 3.5 0 0 0 7 0', false],
  ['M-1 0-9-4.5V4.5Z', true],
  ['M-1-3.5h-7v7h7Z', false],
]

/** The look of each relationship type, in the order in which they are first used. */
export function looksOf({ links }: Canvas): Map<string, Look> {
  const types = [...new Set(links.map(({ type }) => type))]
  return new Map(types.map((type, i) => [type, { hue: hues[i % hues.length]!, tip: tips[i % tips.length]![0], hollow: tips[i % tips.length]![1] }]))
}

export const typeLabel = (type: string) => type || 'Untyped'

export const portWords: Record<PortState, string> = {
  met: 'has a target',
  unmet: 'needs a target',
  deferred: 'gets its target at deployment',
  open: 'needs no target',
}
