import type { RunKind, RunStep, RunSummary } from '../generated/wire'
import { capitalized } from '../ui/format'

/** The name of a node, for someone who has not seen the design. */
export const partName = (node: string) => node.replaceAll('_', ' ')

const runKinds: Record<RunKind, string> = {
  apply: 'Deploy',
  destroy: 'Delete',
  workflow: 'Workflow',
  notification: 'Notification',
  check: 'Check for drift',
  forget: 'Forget',
}

export const runTitle = ({ kind, title }: RunSummary) => (title ? `${runKinds[kind]}: ${title}` : runKinds[kind])

export function stepTitle({ node, operation, target }: RunStep): string {
  const action = capitalized(partName(operation.slice(operation.lastIndexOf('.') + 1)))
  return `${action} ${partName(node)}${target ? ` → ${partName(target)}` : ''}`
}
