import type { DeploymentStatus } from '../generated/wire'
import { capitalized } from '../ui/format'

const tones: Record<DeploymentStatus, string> = { deploying: 'accent', working: 'accent', ready: 'success', failed: 'error', deleting: 'warning', deleted: 'neutral' }

export function Status({ status }: { status: DeploymentStatus }) {
  return (
    <span className={`pill tone-${tones[status]}`} data-status={status}>
      {capitalized(status)}
    </span>
  )
}
