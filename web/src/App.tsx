import { Compass } from 'lucide-react'
import { lazy } from 'react'
import { Route, Router, Switch } from 'wouter'
import { useHashLocation } from 'wouter/use-hash-location'
import { Gate } from './accounts/Gate'
import { DeploymentPage } from './deployments/DeploymentPage'
import { DeploymentsPage } from './deployments/DeploymentsPage'
import { ProjectsPage } from './projects/ProjectsPage'
import { Uploads } from './projects/Uploads'
import { Empty } from './ui/Empty'
import { Page } from './ui/Page'
import { Toasts } from './ui/Toasts'

// Loaded on demand, so that someone who only orders services never downloads the designer.
const StudioPage = lazy(() => import('./studio/StudioPage'))
const OrderPage = lazy(() => import('./order/OrderPage'))
const EnvironmentsPage = lazy(() => import('./environments/EnvironmentsPage'))
const InventoryPage = lazy(() => import('./inventory/InventoryPage'))

export function App() {
  // Routes live in the hash, so the application works from any path of any static host.
  return (
    <Router hook={useHashLocation}>
      <Gate>
        <Switch>
          <Route path="/" component={ProjectsPage} />
          <Route path="/projects/:id">{({ id }) => <StudioPage key={id} id={id} />}</Route>
          <Route path="/projects/:id/order">{({ id }) => <OrderPage key={id} id={id} />}</Route>
          <Route path="/deployments" component={DeploymentsPage} />
          <Route path="/deployments/:id">{({ id }) => <DeploymentPage key={id} id={id} />}</Route>
          <Route path="/inventory" component={InventoryPage} />
          <Route path="/environments" component={EnvironmentsPage} />
          <Route>
            <Page title="Not found">
              <Empty icon={Compass} title="There is no such page">
                Choose Projects or Deployments above.
              </Empty>
            </Page>
          </Route>
        </Switch>
      </Gate>
      <Uploads />
      <Toasts />
    </Router>
  )
}
