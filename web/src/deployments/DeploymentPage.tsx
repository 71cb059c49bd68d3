import { CircleStop, RotateCw, Trash2 } from 'lucide-react'
import { useCallback, useState } from 'react'
import { cancelRun, createPlan, getDeployment, listWorkspace } from '../api/deployments'
import type { Deployment, DeploymentPlan, DeploymentStatus, WorkspaceFile } from '../generated/wire'
import { Dialog } from '../ui/Dialog'
import { ago } from '../ui/format'
import { Loaded } from '../ui/Loaded'
import { Notice } from '../ui/Notice'
import { Heading, Page } from '../ui/Page'
import { report } from '../ui/Toasts'
import { useLoad } from '../ui/useLoad'
import { PlanReview } from './PlanReview'
import { Outputs, Workspace } from './Results'
import { Status } from './Status'
import { Steps } from './Steps'
import { useRun } from './useRun'

async function loadDeployment(id: string) {
  const deployment = await getDeployment(id)
  const atRest = deployment.status === 'ready' || deployment.status === 'failed'
  return { deployment, files: atRest ? (await listWorkspace(id)).files : [] }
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

function Details({ deployment, files, reload }: { deployment: Deployment; files: WorkspaceFile[]; reload(): void }) {
  const { id, name, status, run } = deployment
  const progress = useRun(deployment, reload)
  const [plan, setPlan] = useState<DeploymentPlan>()
  const propose = (destroy: boolean) => createPlan({ name, destroy }).then(setPlan, report)
  const close = () => setPlan(undefined)
  const running = run.status === 'running'
  return (
    <>
      <Heading title={name} beside={<Status status={status} />} note={notes[status](ago(deployment.updatedAt))}>
        {running && (
          <button className="button" onClick={() => cancelRun(id).then(reload, report)}>
            <CircleStop /> Cancel
          </button>
        )}
        {status === 'failed' && (
          <button className="button primary" onClick={() => propose(run.destroy)}>
            <RotateCw /> Try again
          </button>
        )}
        {status !== 'deleted' && (
          <button className="button" disabled={running} title={running ? 'Cancel the run first, or wait for its end' : undefined} onClick={() => propose(true)}>
            <Trash2 /> Delete
          </button>
        )}
      </Heading>
      {run.error && <Notice tone="error">{run.error}</Notice>}
      {!run.destroy && <Outputs deployment={deployment} />}
      {deployment.warnings?.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      <Workspace id={id} files={files} />
      <Steps progress={progress} />
      {plan && (
        <Dialog title={plan.destroy ? `Delete “${name}”?` : `Continue deploying “${name}”?`} onClose={close}>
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
