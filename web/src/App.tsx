import { Compass } from 'lucide-react'
import { Route, Router, Switch } from 'wouter'
import { useHashLocation } from 'wouter/use-hash-location'
import { Gate } from './accounts/Gate'
import { ByRole } from './accounts/Navigation'
import { useAccount } from './accounts/session'
import { answerWith } from './api/client'
import { Empty } from './ui/Empty'
import { lazy } from './ui/lazy'
import { Page } from './accounts/Page'
import { Toasts } from './ui/Toasts'

// Loaded on demand, so that someone who only orders services never downloads the designer.
const ProjectsPage = lazy(async () => ({ default: (await import('./projects/ProjectsPage')).ProjectsPage }))
const Uploads = lazy(async () => ({ default: (await import('./projects/Uploads')).Uploads }), null)
const DeploymentsPage = lazy(async () => ({ default: (await import('./deployments/DeploymentsPage')).DeploymentsPage }))
const DeploymentPage = lazy(async () => ({ default: (await import('./deployments/DeploymentPage')).DeploymentPage }))
const AccountPage = lazy(() => import('./accounts/AccountPage'))
const AdminPage = lazy(() => import('./accounts/AdminPage'))
const StudioPage = lazy(() => import('./studio/StudioPage'))
const CatalogPage = lazy(() => import('./catalog/CatalogPage'))
const ServicePage = lazy(() => import('./catalog/ServicePage'))
const SetUpPage = lazy(() => import('./catalog/SetUpPage'))
const MyServicesPage = lazy(() => import('./catalog/MyServicesPage'))
const MyServicePage = lazy(() => import('./catalog/MyServicePage'))
const ChangePage = lazy(() => import('./catalog/ChangePage'))
const DeployPage = lazy(() => import('./deployments/DeployPage'))
const EnvironmentsPage = lazy(() => import('./environments/EnvironmentsPage'))
const InventoryPage = lazy(() => import('./inventory/InventoryPage'))

// Spelled out here, so that the bundler leaves the static site's code out of the server's application.
if (import.meta.env.MODE === 'site') answerWith(async (...request) => (await import('./site/backend')).answer(...request))

export function App() {
  // Routes live in the hash, so the application works from any path of any static host.
  return (
    <Router hook={useHashLocation}>
      <Gate>
        <Pages />
      </Gate>
      <Toasts />
    </Router>
  )
}

function Pages() {
  const { is } = useAccount()
  return (
    <>
      <ByRole>
        <Switch>
          <Route path="/" component={ProjectsPage} />
          <Route path="/projects/:id">{({ id }) => <StudioPage key={id} id={id} />}</Route>
          <Route path="/projects/:id/order">{({ id }) => <DeployPage key={id} id={id} />}</Route>
          <Route path="/catalog" component={CatalogPage} />
          <Route path="/catalog/:id">{({ id }) => <ServicePage key={id} id={id} />}</Route>
          <Route path="/catalog/:id/order">{({ id }) => <SetUpPage key={id} id={id} />}</Route>
          <Route path="/services" component={MyServicesPage} />
          <Route path="/services/:id">{({ id }) => <MyServicePage key={id} id={id} />}</Route>
          <Route path="/services/:id/change">{({ id }) => <ChangePage key={id} id={id} />}</Route>
          <Route path="/services/:id/upgrade">{({ id }) => <ChangePage key={`${id} upgrade`} id={id} upgrade />}</Route>
          <Route path="/deployments" component={DeploymentsPage} />
          <Route path="/deployments/:id">{({ id }) => <DeploymentPage key={id} id={id} />}</Route>
          <Route path="/inventory" component={InventoryPage} />
          <Route path="/environments" component={EnvironmentsPage} />
          <Route path="/account" component={AccountPage} />
          <Route path="/admin/:part?">{({ part = '' }) => <AdminPage part={part} />}</Route>
          <Route>
            <Page title="Not found">
              <Empty icon={Compass} title="There is no such page">
                Choose one of the tabs above.
              </Empty>
            </Page>
          </Route>
        </Switch>
      </ByRole>
      {is('designer') && <Uploads />}
    </>
  )
}
