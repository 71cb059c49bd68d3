import { partName } from '../deployments/words'
import type { Deployment, DeploymentStatus, Happening, Overview } from '../generated/wire'
import { capitalized } from '../ui/format'

export const states: Record<DeploymentStatus, { word: string; tone: string }> = {
  deploying: { word: 'In progress', tone: 'accent' },
  working: { word: 'In progress', tone: 'accent' },
  ready: { word: 'Ready', tone: 'success' },
  failed: { word: 'Needs attention', tone: 'error' },
  deleting: { word: 'Being deleted', tone: 'warning' },
  deleted: { word: 'Deleted', tone: 'neutral' },
}

export const actionLabel = ({ actions }: Overview, workflow = '') => actions.find((action) => action.workflow === workflow)?.label ?? capitalized(partName(workflow))

/** Says what a run did, to follow the name of who asked for it. */
export function deed({ kind, number, title, version, former, again, changes }: Happening, overview: Overview): string {
  switch (kind) {
    case 'apply':
      if (number === 1) return version ? `set it up with version ${version}` : 'set it up'
      if (version) return former ? `moved it from version ${former} to ${version}` : `moved it to version ${version}`
      if (changes.length > 0) return 'changed its settings'
      return again ? 'tried again' : 'brought it in line with its settings'
    case 'destroy':
      return 'deleted it'
    case 'workflow':
      return `ran “${actionLabel(overview, title)}”`
    case 'check':
      return 'checked that it is as it should be'
    default:
      return 'attended to it'
  }
}

/** Says why each thing that a user may ask for cannot be done now, if it cannot. */
export function obstacles({ status, run }: Deployment, { origin }: Overview, designs: boolean) {
  const gone = status === 'deleted' ? 'It has been deleted.' : undefined
  const busy = run.status === 'running' ? 'Something is in progress. Wait for its end, or cancel it.' : undefined
  const halfDeleted = run.destroy ? 'It is partly deleted. Try again to finish that.' : undefined
  const stopped = status === 'failed' || run.status === 'failed' || run.status === 'cancelled'
  return {
    change: gone ?? busy ?? halfDeleted ?? (origin || designs ? undefined : 'It is not from the catalog, so only a designer can change it.'),
    act: gone ?? busy ?? halfDeleted ?? (status === 'failed' ? 'It is not fully set up. Try again first.' : undefined),
    retry: gone ?? busy ?? (stopped ? undefined : 'Nothing has gone wrong, so there is nothing to try again.'),
    cancel: gone ?? (busy ? undefined : 'Nothing is in progress.'),
    delete: gone ?? busy,
  }
}
