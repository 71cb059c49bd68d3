import { CircleStop, PenLine, RotateCw, ScanSearch, Trash2 } from 'lucide-react'
import { useCallback, useState } from 'react'
import { cancelRun, checkDrift, createPlan, filesAtRest, getDeployment, listRuns } from '../api/deployments'
import type { Deployment, DeploymentPlan, DeploymentStatus, PlanRequest, RunList, WorkspaceFile } from '../generated/wire'
import { Dialog } from '../ui/Dialog'
import { ago, capitalized } from '../ui/format'
import { Loaded } from '../ui/Loaded'
import { Notice } from '../ui/Notice'
import { Heading, Page } from '../accounts/Page'
import { report } from '../ui/Toasts'
import { useLoad } from '../ui/useLoad'
import { ChangeDialog, Workflows } from './Changes'
import { History } from './History'
import { Parts } from './Parts'
import { PlanReview } from './PlanReview'
import { Outputs, Workspace } from './Results'
import { Status } from './Status'
import { Steps } from './Steps'
import { useNextRun } from './useNextRun'
import { useRun } from './useRun'
import { partName } from './words'

async function loadDeployment(id: string) {
  const [deployment, runs] = await Promise.all([getDeployment(id), listRuns(id)])
  return { deployment, runs, files: await filesAtRest(deployment) }
}

export function DeploymentPage({ id }: { id: string }) {
  const load = useLoad(useCallback(() => loadDeployment(id), [id]))
  return (
    <Page title={load.value?.deployment.name ?? 'Deployment'}>
      <Loaded load={load}>{(value) => <Details {...value} reload={load.reload} />}</Loaded>
    </Page>
  )
}

const notes: Record<DeploymentStatus, (when: string) => string> = {
  deploying: () => 'Being deployed. It carries on if you leave this page.',
  working: () => 'At work. It carries on if you leave this page.',
  ready: (when) => `Deployed ${when}.`,
  failed: (when) => `Stopped ${when}. Trying again continues from where it stopped.`,
  deleting: () => 'Being deleted.',
  deleted: (when) => `Deleted ${when}, with all its files.`,
}

function Details({ deployment, runs, files, reload }: { deployment: Deployment; runs: RunList; files: WorkspaceFile[]; reload(): void }) {
  const { id, name, team, status, run } = deployment
  const progress = useRun(id, run, reload)
  useNextRun(deployment, reload)
  const [plan, setPlan] = useState<DeploymentPlan>()
  const [changing, setChanging] = useState(false)
  const makePlan = (request: Partial<PlanRequest>) => createPlan({ name, team, ...request }).then(setPlan)
  const propose = (request: Partial<PlanRequest>) => makePlan(request).catch(report)
  const close = () => setPlan(undefined)
  const running = run.status === 'running'
  const idle = !running && !run.destroy
  const drifted = deployment.nodes.filter(({ drift }) => drift)
  return (
    <>
      <Heading title={name} beside={<Status status={status} />} note={notes[status](ago(deployment.updatedAt))}>
        {running && (
          <button className="button" onClick={() => cancelRun(id).then(reload, report)}>
            <CircleStop /> Cancel
          </button>
        )}
        {status === 'failed' && (
          <button className="button primary" onClick={() => propose({ destroy: run.destroy })}>
            <RotateCw /> Try again
          </button>
        )}
        {idle && (
          <>
            <button className="button" onClick={() => setChanging(true)}>
              <PenLine /> Change
            </button>
            <button className="button" onClick={() => checkDrift(id).then(reload, report)}>
              <ScanSearch /> Check for drift
            </button>
          </>
        )}
        {status !== 'deleted' && (
          <button className="button" disabled={running} title={running ? 'Cancel the run first, or wait for its end' : undefined} onClick={() => propose({ destroy: true })}>
            <Trash2 /> Delete
          </button>
        )}
      </Heading>
      {status === 'ready' && run.number === 1 && run.steps.length === 0 && (
        <Notice tone="warning">No operation was run, as its design implements none. Its parts are only recorded.</Notice>
      )}
      {run.error && <Notice tone="error">{run.error}</Notice>}
      {idle && drifted.length > 0 && (
        <Notice tone="warning">
          {drifted.map((node) => `${capitalized(partName(node.id))} has drifted: ${node.drift}. `)}
          <button className="button" onClick={() => propose({})}>
            Review the repair
          </button>
        </Notice>
      )}
      {!run.destroy && <Outputs deployment={deployment} />}
      {deployment.warnings?.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      <Workspace id={id} files={files} />
      <Steps progress={progress} />
      {idle && <Workflows deployment={deployment} onStarted={reload} />}
      <Parts deployment={deployment} steps={progress.steps} onReplace={(node) => propose({ replace: [node] })} onChanged={reload} />
      <History id={id} first={runs} onRevert={running || status === 'deleted' ? undefined : (revert) => propose({ revert })} />
      {changing && <ChangeDialog deployment={deployment} onSubmit={makePlan} onClose={() => setChanging(false)} />}
      {plan && (
        <Dialog title={plan.destroy ? `Delete “${name}”?` : `Apply this plan to “${name}”?`} onClose={close}>
          <PlanReview
            plan={plan}
            back="Cancel"
            onBack={close}
            onStarted={() => {
              close()
              reload()
            }}
          />
        </Dialog>
      )}
    </>
  )
}
