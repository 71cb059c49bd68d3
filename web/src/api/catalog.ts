import type {
  HappeningList,
  ArchiveRequest,
  ChangeRequest,
  Deployment,
  DeploymentPlan,
  InputForm,
  OrderList,
  OrderRequest,
  Overview,
  Publication,
  Published,
  PublishRequest,
  Service,
  ServiceChange,
  ServiceList,
  ServiceSummary,
  ServiceVersionList,
  WorkflowRequest,
} from '../generated/wire'
import { address, json, send } from './client'

export const publish = (project: string, request: PublishRequest) => json<Published>('POST', address(['projects', project, 'publication']), request)

export const getPublication = (project: string) => json<Publication>('GET', address(['projects', project, 'publication']))

export const getProjectForm = (project: string, revision: number) => json<InputForm>('GET', address(['projects', project, 'form'], { revision }))

export const listServices = (search: string, all: boolean, after?: string) => json<ServiceList>('GET', address(['catalog'], { search, all: String(all), after }))

export const getService = (id: string) => json<Service>('GET', address(['catalog', id]))

export const changeService = (id: string, change: ServiceChange) => json<ServiceSummary>('PATCH', address(['catalog', id]), change)

export const listVersions = (id: string, after?: string, limit = 10) => json<ServiceVersionList>('GET', address(['catalog', id, 'versions'], { after, limit }))

export const getServiceForm = (id: string, version: number) => json<InputForm>('GET', address(['catalog', id, 'form'], { version }))

export const serviceCSARAddress = (id: string, version: number) => address(['catalog', id, 'csar'], { version })

export const schemaAddress = (id: string, version: number) => address(['catalog', id, 'schema'], { version })

export const packService = async (id: string, request: ArchiveRequest) => (await send('POST', address(['catalog', id, 'csar']), request)).blob()

export const planOrder = (id: string, request: OrderRequest) => json<DeploymentPlan>('POST', address(['catalog', id, 'plans']), request)

export const listOrders = (after?: string) => json<OrderList>('GET', address(['orders'], { after }))

export const getOverview = (id: string) => json<Overview>('GET', address(['deployments', id, 'overview']))

export const listActivity = (id: string, after?: string) => json<HappeningList>('GET', address(['deployments', id, 'activity'], { after, limit: 10 }))

export const getDeploymentForm = (id: string, which: { version?: number; latest?: 'true'; workflow?: string }) =>
  json<InputForm>('GET', address(['deployments', id, 'form'], which))

export const planChange = (id: string, request: ChangeRequest) => json<DeploymentPlan>('POST', address(['deployments', id, 'plans']), request)

export const runAction = (id: string, request: WorkflowRequest) => json<Deployment>('POST', address(['deployments', id, 'actions']), request)

export const deploymentCSARAddress = (id: string) => address(['deployments', id, 'csar'])
