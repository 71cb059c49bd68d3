import { ArrowRight, LibraryBig, Search, SearchX } from 'lucide-react'
import { useCallback, useState } from 'react'
import { Link } from 'wouter'
import { useAccount } from '../accounts/session'
import { listServices } from '../api/catalog'
import type { ServiceList, ServiceSummary } from '../generated/wire'
import { Empty } from '../ui/Empty'
import { Loaded } from '../ui/Loaded'
import { Heading, Page } from '../accounts/Page'
import { report } from '../ui/Toasts'
import { useLoad } from '../ui/useLoad'
import { Emblem } from './Emblem'
import './catalog.css'

export default function CatalogPage() {
  const designs = useAccount().is('designer')
  const [search, setSearch] = useState('')
  const load = useLoad(useCallback(async () => ({ search, first: await listServices(search, designs) }), [search, designs]))
  return (
    <Page title="Catalog">
      <Heading title="Catalog" note="Choose a service, fill in its form, and it is set up for you.">
        <label className="search">
          <Search />
          <input type="search" className="input" aria-label="Search the catalog" placeholder="Search" value={search} onChange={({ target }) => setSearch(target.value)} />
        </label>
      </Heading>
      <Loaded load={load}>{(found) => <Results key={found.search} {...found} designs={designs} />}</Loaded>
    </Page>
  )
}

function Results({ search, first, designs }: { search: string; first: ServiceList; designs: boolean }) {
  const [{ items, next }, setList] = useState(first)
  const showMore = () => listServices(search, designs, next).then((page) => setList({ items: [...items, ...page.items], next: page.next }), report)
  const parts = items.filter(({ orderable }) => !orderable)
  if (items.length === 0) return <div className="panel">{search.trim() ? <NoMatch search={search} /> : <NothingYet designs={designs} />}</div>
  return (
    <>
      <Tiles label="Services" services={items.filter(({ orderable }) => orderable)} />
      {parts.length > 0 && (
        <section>
          <h2>For designers</h2>
          <Tiles label="Parts for designs" services={parts} />
        </section>
      )}
      {next && (
        <button className="button more" onClick={showMore}>
          Show more
        </button>
      )}
    </>
  )
}

function Tiles({ label, services }: { label: string; services: ServiceSummary[] }) {
  if (services.length === 0) return null
  return (
    <ul className="tiles" aria-label={label}>
      {services.map((service) => (
        <li key={service.id} className="panel tile service-tile">
          <Emblem name={service.name} />
          <Link className="row-link" href={`/catalog/${service.id}`}>
            {service.name}
          </Link>
          <p className="muted">{service.description}</p>
          <div className="tile-foot faint">
            <span className="truncated spacer">
              Version {service.latest} · {service.teamName}
            </span>
            {service.withdrawn ? <span className="tag">Withdrawn</span> : <ArrowRight />}
          </div>
        </li>
      ))}
    </ul>
  )
}

const NoMatch = ({ search }: { search: string }) => (
  <Empty icon={SearchX} title="Nothing matches">
    No service has “{search.trim()}” in its name or description.
  </Empty>
)

const NothingYet = ({ designs }: { designs: boolean }) => (
  <Empty icon={LibraryBig} title="The catalog is empty">
    {designs ? 'Open a project and press Publish, and it appears here.' : 'Services appear here once a designer has published them for your team.'}
  </Empty>
)
