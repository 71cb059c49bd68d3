import { useEffect } from 'react'
import { getLastRun } from '../api/deployments'
import type { Deployment } from '../generated/wire'

const pollDelay = 3000

/** Calls onNext when a deployment at rest has a newer run, which a policy, a command or another user has started. */
export function useNextRun({ id, status, run }: Deployment, onNext: () => void) {
  const atRest = run.status !== 'running' && status !== 'deleted'
  useEffect(() => {
    if (!atRest) return
    const timer = setInterval(() => {
      if (document.hidden) return
      getLastRun(id).then(
        (last) => last && last.number > run.number && onNext(),
        () => undefined, // the next look will do
      )
    }, pollDelay)
    return () => clearInterval(timer)
  }, [id, atRest, run.number, onNext])
}
