import type { DeploymentStatus } from '../generated/wire'
import { states } from './words'

export function State({ status }: { status: DeploymentStatus }) {
  return (
    <span className={`pill tone-${states[status].tone}`} data-status={status}>
      {states[status].word}
    </span>
  )
}
