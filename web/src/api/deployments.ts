import type { ApplyRequest, Deployment, DeploymentList, DeploymentPlan, PlanRequest, WorkspaceFiles } from '../generated/wire'
import { address, json } from './client'

export const createPlan = (request: PlanRequest) => json<DeploymentPlan>('POST', address(['plans']), request)

export const applyPlan = (id: string, request: ApplyRequest) => json<Deployment>('POST', address(['plans', id, 'apply']), request)

export const listDeployments = (after?: string) => json<DeploymentList>('GET', address(['deployments'], { after }))

export const getDeployment = (id: string) => json<Deployment>('GET', address(['deployments', id]))

export const cancelRun = (id: string) => json<Deployment>('POST', address(['deployments', id, 'cancel']))

export const listWorkspace = (id: string) => json<WorkspaceFiles>('GET', address(['deployments', id, 'files']))

export const eventsAddress = (id: string) => address(['deployments', id, 'events'])

export const workspaceFileAddress = (id: string, path: string) => address(['deployments', id, 'file'], { path })

export const workspaceAddress = (id: string) => address(['deployments', id, 'workspace.tar.gz'])
