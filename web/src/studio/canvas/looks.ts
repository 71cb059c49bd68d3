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

/** The number of the look that each type last had. It keeps that while other types come and go, and in other pictures. */
const numbers = new Map<string, number>()

/** The look of each relationship type, in the order in which they are first used. */
export function looksOf({ links }: Canvas): Map<string, Look> {
  const types = [...new Set(links.map(({ type }) => type))]
  const owners = new Map(types.flatMap((type) => (numbers.has(type) ? [[numbers.get(type)!, type]] : [])))
  let free = 0
  return new Map(
    types.map((type) => {
      if (owners.get(numbers.get(type)!) !== type) {
        while (owners.has(free)) free++
        numbers.set(type, free++)
      }
      const [tip, hollow] = tips[numbers.get(type)! % tips.length]!
      return [type, { hue: hues[numbers.get(type)! % hues.length]!, tip, hollow }]
    }),
  )
}

export const typeLabel = (type: string) => type || 'Untyped'

export const portWords: Record<PortState, string> = {
  met: 'has a target',
  unmet: 'needs a target',
  deferred: 'gets its target at deployment',
  open: 'needs no target',
}
