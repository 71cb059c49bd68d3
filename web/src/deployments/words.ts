import type { RunStep } from '../generated/wire'
import { capitalized } from '../ui/format'

/** The name of a node, for someone who has not seen the design. */
export const partName = (node: string) => node.replaceAll('_', ' ')

export function stepTitle({ node, operation, target }: RunStep): string {
  const action = capitalized(partName(operation.slice(operation.lastIndexOf('.') + 1)))
  return `${action} ${partName(node)}${target ? ` → ${partName(target)}` : ''}`
}
