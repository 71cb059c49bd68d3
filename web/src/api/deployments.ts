import type {
  ApplyRequest,
  Deployment,
  DeploymentList,
  DeploymentPlan,
  DeploymentRun,
  PlanRequest,
  RevealedOutput,
  RunList,
  WorkflowRequest,
  WorkspaceFileList,
} from '../generated/wire'
import { address, json, wholeList } from './client'

export const createPlan = (request: PlanRequest) => json<DeploymentPlan>('POST', address(['plans']), request)

export const applyPlan = (id: string, request: ApplyRequest) => json<Deployment>('POST', address(['plans', id, 'apply']), request)

export const listDeployments = (after?: string) => json<DeploymentList>('GET', address(['deployments'], { after }))

export const getDeployment = (id: string) => json<Deployment>('GET', address(['deployments', id]))

export const cancelRun = (id: string) => json<Deployment>('POST', address(['deployments', id, 'cancel']))

export const runWorkflow = (id: string, request: WorkflowRequest) => json<Deployment>('POST', address(['deployments', id, 'workflows']), request)

export const checkDrift = (id: string) => json<Deployment>('POST', address(['deployments', id, 'check']))

export const forgetNode = (id: string, node: string) => json<Deployment>('POST', address(['deployments', id, 'forget']), { node })

export const listRuns = (id: string, after?: string) => json<RunList>('GET', address(['deployments', id, 'runs'], { after, limit: '10' }))

export const getLastRun = (id: string) => json<RunList>('GET', address(['deployments', id, 'runs'], { limit: '1' })).then(({ items }) => items[0])

export const getRun = (id: string, number: number) => json<DeploymentRun>('GET', address(['deployments', id, 'runs', String(number)]))

export const revealOutput = (id: string, name: string) => json<RevealedOutput>('GET', address(['deployments', id, 'output'], { name }))

/** Lists a deployment's workspace, unless a run is changing it or it is gone. */
export const filesAtRest = async ({ id, status }: Deployment) =>
  status === 'ready' || status === 'failed' ? (await wholeList<WorkspaceFileList>(['deployments', id, 'files'])).items : []

export const eventsAddress = (id: string, run: number) => address(['deployments', id, 'events'], { run: String(run) })

export const workspaceFileAddress = (id: string, path: string) => address(['deployments', id, 'file'], { path })

export const workspaceAddress = (id: string) => address(['deployments', id, 'workspace.tar.gz'])
