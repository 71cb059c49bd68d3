import { useEffect, useState } from 'react'
import { eventsAddress } from '../api/deployments'
import type { DeploymentRun, RunEvent, RunStep } from '../generated/wire'

export type Progress = { steps: RunStep[]; logs: ReadonlyMap<string, string>; interrupted: boolean }

type Heard = { run: string; steps: Map<string, RunStep>; logs: Map<string, string>; interrupted: boolean }

/** How often the page is redrawn, at most, while events pour in. */
const redrawDelay = 50

/** Follows one of a deployment's runs, and calls onEnd when that is over. */
export function useRun(id: string, run: DeploymentRun, onEnd?: () => void): Progress {
  const [heard, setHeard] = useState<Heard>()
  useEffect(() => {
    const all: Heard = { run: run.id, steps: new Map(), logs: new Map(), interrupted: false }
    const events = new EventSource(eventsAddress(id, run.number))
    let timer: ReturnType<typeof setTimeout> | undefined
    const redraw = (interrupted: boolean) => {
      all.interrupted = interrupted
      timer ??= setTimeout(() => {
        timer = undefined
        setHeard({ ...all, steps: new Map(all.steps), logs: new Map(all.logs) })
      }, redrawDelay)
    }
    events.addEventListener('open', () => redraw(false))
    events.addEventListener('error', () => redraw(true))
    events.addEventListener('message', (message: MessageEvent<string>) => {
      const { step, log, end }: RunEvent = JSON.parse(message.data)
      if (step) all.steps.set(step.id, step)
      if (log) all.logs.set(log.step, `${all.logs.get(log.step) ?? ''}${log.text}\n`)
      if (end) {
        events.close()
        onEnd?.()
      }
      redraw(false)
    })
    return () => {
      events.close()
      clearTimeout(timer)
    }
  }, [id, run.id, run.number, onEnd])

  const current = heard?.run === run.id ? heard : undefined
  // The stream replays a run from its start, so once the run is over only its logs are news.
  const known = new Map(run.steps.map((step) => [step.id, step]))
  const steps = run.status === 'running' ? [...new Map([...known, ...(current?.steps ?? [])]).values()] : run.steps
  return { steps, logs: current?.logs ?? new Map(), interrupted: run.status === 'running' && current?.interrupted === true }
}
