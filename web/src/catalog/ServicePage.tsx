import { ArrowRight, Download } from 'lucide-react'
import { useCallback } from 'react'
import { Link } from 'wouter'
import { useAccount } from '../accounts/session'
import { changeService, getService, listVersions, schemaAddress, serviceCSARAddress } from '../api/catalog'
import type { Service, ServiceChange, ServiceVersionList } from '../generated/wire'
import { ago } from '../ui/format'
import { Loaded } from '../ui/Loaded'
import { Notice } from '../ui/Notice'
import { Page } from '../accounts/Page'
import { PagedList } from '../ui/PagedList'
import { report } from '../ui/Toasts'
import { useLoad } from '../ui/useLoad'
import { Crumb } from './Crumb'
import { Emblem } from './Emblem'
import { Option } from './Option'
import { Outline } from './Outline'
import './catalog.css'

const withIds = ({ items, next }: ServiceVersionList) => ({ items: items.map((version) => ({ ...version, id: String(version.number) })), next })

async function loadService(id: string) {
  const [service, versions] = await Promise.all([getService(id), listVersions(id)])
  return { service, versions: withIds(versions) }
}

export default function ServicePage({ id }: { id: string }) {
  const load = useLoad(useCallback(() => loadService(id), [id]))
  return (
    <Page title={load.value?.service.name ?? 'Service'} narrow>
      <Crumb href="/catalog">Catalog</Crumb>
      <Loaded load={load}>{(value) => <Details {...value} reload={load.reload} />}</Loaded>
    </Page>
  )
}

function Details({ service, versions, reload }: Awaited<ReturnType<typeof loadService>> & { reload(): void }) {
  const { id, name, latest, orderable, withdrawn } = service
  const { is, teams } = useAccount()
  return (
    <>
      <div className="masthead">
        <Emblem name={name} large />
        <div className="spacer">
          <h1>{name}</h1>
          <p className="faint">
            Version {latest} · {service.teamName} · {ago(service.updatedAt)}
          </p>
        </div>
        {orderable && !withdrawn && (
          <Link className="button primary" href={`/catalog/${id}/order`}>
            Set up <ArrowRight />
          </Link>
        )}
      </div>
      {service.description && <p className="lead">{service.description}</p>}
      {withdrawn && <Notice tone="warning">This has been withdrawn. What was set up from it keeps running.</Notice>}
      {service.parts.length > 0 && (
        <section>
          <h2>What it consists of</h2>
          <Outline parts={service.parts} />
        </section>
      )}
      <section>
        <h2>Versions</h2>
        <PagedList label="Versions" first={versions} fetchPage={(after) => listVersions(id, after).then(withIds)}>
          {({ number, notes, author, createdAt }) => (
            <>
              <div className="spacer prose">
                <strong>Version {number}</strong> <span className="faint">by {author}, {ago(createdAt)}</span>
                {notes && <p className="muted">{notes}</p>}
              </div>
              <a className="button quiet" href={serviceCSARAddress(id, number)} aria-label={`Download version ${number} as an archive (CSAR)`} download>
                <Download /> Download
              </a>
            </>
          )}
        </PagedList>
      </section>
      {is('designer') && <ForDesigners service={service} owns={teams.some((team) => team.id === service.team)} reload={reload} />}
    </>
  )
}

function ForDesigners({ service, owns, reload }: { service: Service; owns: boolean; reload(): void }) {
  const { id, audience, withdrawn, teamName, profiles, substitutes } = service
  const change = (request: ServiceChange) => changeService(id, request).then(reload, report)
  const shared = audience === 'everyone'
  return (
    <section>
      <h2>For designers</h2>
      <ul className="panel rows">
        {profiles.map((profile) => (
          <Option key={profile} title="Profile" text="Any design can import it by this name.">
            <code className="prose">{profile}</code>
          </Option>
        ))}
        {substitutes.map((type) => (
          <Option key={type} title="Substitution" text="It is a candidate for abstract nodes of this type.">
            <code className="prose">{type}</code>
          </Option>
        ))}
        {service.orderable && (
          <Option title="Inputs as JSON Schema" text="For portals and scripts that order through the API.">
            <a className="button" href={schemaAddress(id, service.latest)} download="schema.json">
              <Download /> Schema
            </a>
          </Option>
        )}
        {owns && (
          <>
            <Option title="Who sees it" text={shared ? 'Everyone who can sign in.' : `Only the team ${teamName}.`}>
              <button className="button" onClick={() => change({ audience: shared ? 'team' : 'everyone' })}>
                {shared ? 'Keep to the team' : 'Offer to everyone'}
              </button>
            </Option>
            <Option title={withdrawn ? 'Withdrawn' : 'Withdraw'} text="A withdrawn service cannot be ordered or imported. Nothing that runs is touched.">
              <button className="button" onClick={() => change({ withdrawn: !withdrawn })}>
                {withdrawn ? 'Offer again' : 'Withdraw'}
              </button>
            </Option>
          </>
        )}
      </ul>
    </section>
  )
}
