import { Rocket } from 'lucide-react'
import { Link } from 'wouter'
import { TeamTag } from '../accounts/TeamChoice'
import { listDeployments } from '../api/deployments'
import { Empty } from '../ui/Empty'
import { ago } from '../ui/format'
import { Loaded } from '../ui/Loaded'
import { Heading, Page } from '../accounts/Page'
import { PagedList } from '../ui/PagedList'
import { useLoad } from '../ui/useLoad'
import { Status } from './Status'

export function DeploymentsPage() {
  const load = useLoad(listDeployments)
  return (
    <Page title="Deployments">
      <Loaded load={load}>
        {(first) => (
          <>
            <Heading title="Deployments" note="All that your teams run, from projects and from the catalog." />
            {first.items.length === 0 ? (
              <NoDeployments />
            ) : (
              <PagedList label="Deployments" first={first} fetchPage={listDeployments}>
                {(deployment) => (
                  <>
                    <span className="glyph">
                      <Rocket />
                    </span>
                    <Link className="row-link" href={`/deployments/${deployment.id}`}>
                      {deployment.name}
                    </Link>
                    <TeamTag id={deployment.team} />
                    <span className="muted wide-only">Changed {ago(deployment.updatedAt)}</span>
                    <Status status={deployment.status} />
                  </>
                )}
              </PagedList>
            )}
          </>
        )}
      </Loaded>
    </Page>
  )
}

function NoDeployments() {
  const choose = (
    <Link className="button" href="/">
      Choose a project
    </Link>
  )
  return (
    <div className="panel">
      <Empty icon={Rocket} title="Nothing is deployed" action={choose}>
        Choose a project and press Deploy. You fill in a form and see the plan before anything runs.
      </Empty>
    </div>
  )
}
