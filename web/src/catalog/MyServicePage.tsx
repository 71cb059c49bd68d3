import { PenLine, Sparkles } from 'lucide-react'
import { useCallback, useState } from 'react'
import { Link } from 'wouter'
import { useAccount } from '../accounts/session'
import { getOverview, listActivity, planChange, runAction } from '../api/catalog'
import { cancelRun, filesAtRest, getDeployment } from '../api/deployments'
import { Outputs, Workspace } from '../deployments/Results'
import { useNextRun } from '../deployments/useNextRun'
import type { Action, DeploymentPlan } from '../generated/wire'
import { FormDialog } from '../order/FormDialog'
import { Dialog } from '../ui/Dialog'
import { Loaded } from '../ui/Loaded'
import { Page } from '../accounts/Page'
import { report } from '../ui/Toasts'
import { useLoad } from '../ui/useLoad'
import { Crumb } from './Crumb'
import { Emblem } from './Emblem'
import { Actions, Manage, Settings } from './Manage'
import { Progress } from './Progress'
import { State } from './State'
import { Summary } from './Summary'
import { Timeline } from './Timeline'
import { obstacles } from './words'
import '../deployments/deployments.css'
import './catalog.css'

async function loadService(id: string) {
  const [deployment, overview, activity] = await Promise.all([getDeployment(id), getOverview(id), listActivity(id)])
  return { deployment, overview, activity, files: await filesAtRest(deployment) }
}

export default function MyServicePage({ id }: { id: string }) {
  const load = useLoad(useCallback(() => loadService(id), [id]))
  return (
    <Page title={load.value?.deployment.name ?? 'Service'} narrow>
      <Crumb href="/services">My services</Crumb>
      <Loaded load={load}>{(value) => <Details {...value} reload={load.reload} />}</Loaded>
    </Page>
  )
}

function Details({ deployment, overview, activity, files, reload }: Awaited<ReturnType<typeof loadService>> & { reload(): void }) {
  const { id, name, status, run } = deployment
  const { origin } = overview
  const blocked = obstacles(deployment, overview, useAccount().is('designer'))
  useNextRun(deployment, reload)
  const [plan, setPlan] = useState<DeploymentPlan>()
  const [action, setAction] = useState<Action>()
  const propose = (destroy: boolean) => planChange(id, { destroy }).then(setPlan, report)
  const failedAction = status !== 'failed' && run.kind === 'workflow' && overview.actions.find(({ workflow }) => workflow === run.title)
  const commands = {
    retry: () => (failedAction ? setAction(failedAction) : propose(run.destroy)),
    cancel: () => cancelRun(id).then(reload, report),
    delete: () => propose(true),
  }
  const close = () => setPlan(undefined)
  return (
    <>
      <div className="masthead">
        <Emblem name={origin?.name ?? name} large />
        <div className="spacer">
          <div className="heading-line">
            <h1>{name}</h1>
            <State status={status} />
          </div>
          {origin && (
            <p className="faint">
              {origin.name}, version {origin.version}
            </p>
          )}
        </div>
        {!blocked.change && (
          <Link className="button" href={`/services/${id}/change`}>
            <PenLine /> Change
          </Link>
        )}
      </div>
      <Progress deployment={deployment} overview={overview} latest={activity.items[0]} onEnd={reload} onRetry={commands.retry} onCancel={commands.cancel} />
      {origin?.newer && !blocked.change && (
        <div className="offer">
          <Sparkles />
          <p className="spacer">
            <strong>Version {origin.newer} is available.</strong> You can stay on version {origin.version} as long as you like.
          </p>
          <Link className="button" href={`/services/${id}/upgrade`}>
            See what is new
          </Link>
        </div>
      )}
      {!run.destroy && <Outputs deployment={deployment} />}
      <Actions actions={overview.actions} blocked={blocked.act} onChoose={setAction} />
      <Settings settings={overview.settings} />
      <Workspace id={id} files={files} />
      <Timeline id={id} first={activity} overview={overview} />
      <Manage id={id} ordered={origin !== undefined && status !== 'deleted'} blocked={blocked} commands={commands} />
      {action && (
        <FormDialog
          title={action.label}
          action="Start"
          deployment={id}
          workflow={action.workflow}
          onSubmit={(inputs) => runAction(id, { ...inputs, workflow: action.workflow }).then(reload)}
          onClose={() => setAction(undefined)}
        >
          <p className="muted">{action.description ?? `This is done to “${name}” at once.`}</p>
        </FormDialog>
      )}
      {plan && (
        <Dialog title={plan.destroy ? `Delete “${name}”?` : 'Try again?'} onClose={close}>
          <Summary
            plan={plan}
            headline={plan.destroy ? 'This deletes the whole service.' : 'This carries on from where it stopped.'}
            action={plan.destroy ? `Delete ${name}` : 'Try again'}
            back="Not now"
            onBack={close}
            onStarted={() => {
              close()
              reload()
              scrollTo(0, 0)
            }}
          />
        </Dialog>
      )}
    </>
  )
}
