import type { Card } from '../../generated/core'

// Cards have known sizes, so that they can be laid out and culled without being rendered. card.css must agree.
export const cardWidth = 216
export const headHeight = 54
export const portHeight = 24
export const portPadding = 4

export function cardHeight({ ports }: Pick<Card, 'ports'>): number {
  return headHeight + (ports.length > 0 ? ports.length * portHeight + 2 * portPadding : 0)
}
