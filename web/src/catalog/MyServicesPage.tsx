import { Boxes, Plus } from 'lucide-react'
import { Link } from 'wouter'
import { TeamTag } from '../accounts/TeamChoice'
import { listOrders } from '../api/catalog'
import { Empty } from '../ui/Empty'
import { ago } from '../ui/format'
import { Loaded } from '../ui/Loaded'
import { Heading, Page } from '../accounts/Page'
import { PagedList } from '../ui/PagedList'
import { useLoad } from '../ui/useLoad'
import { Emblem } from './Emblem'
import { State } from './State'
import './catalog.css'

const toCatalog = (
  <Link className="button" href="/catalog">
    <Plus /> Set up a service
  </Link>
)

export default function MyServicesPage() {
  const load = useLoad(listOrders)
  return (
    <Page title="My services">
      <Heading title="My services" note="What you and your teams have set up.">
        {load.value?.items.length ? toCatalog : undefined}
      </Heading>
      <Loaded load={load}>
        {(first) =>
          first.items.length === 0 ? (
            <div className="panel">
              <Empty icon={Boxes} title="Nothing is set up yet" action={toCatalog}>
                Choose a service in the catalog and fill in its form. You see what will happen before it does.
              </Empty>
            </div>
          ) : (
            <PagedList label="My services" first={first} fetchPage={listOrders}>
              {({ id, name, team, origin, status, updatedAt }) => (
                <>
                  <Emblem name={origin?.name ?? name} />
                  <div className="spacer prose">
                    <Link className="row-link" href={`/services/${id}`}>
                      {name}
                    </Link>
                    <p className="field-help">
                      {origin ? `${origin.name}, version ${origin.version}` : 'Not from the catalog'}
                      {origin?.newer && <span className="tone-accent"> · version {origin.newer} is available</span>}
                    </p>
                  </div>
                  <TeamTag id={team} />
                  <span className="faint wide-only">{ago(updatedAt)}</span>
                  <State status={status} />
                </>
              )}
            </PagedList>
          )
        }
      </Loaded>
    </Page>
  )
}
