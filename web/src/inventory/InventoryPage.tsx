import { Boxes, Plus, Share2, Trash2 } from 'lucide-react'
import { useCallback, useState } from 'react'
import { useAccount } from '../accounts/session'
import { listInventory, shareResource, unregisterResource } from '../api/inventory'
import type { InventoryItem, Sharing } from '../generated/wire'
import { Confirm } from '../ui/Dialog'
import { Empty } from '../ui/Empty'
import { IconButton } from '../ui/IconButton'
import { Loaded } from '../ui/Loaded'
import { Heading, Page } from '../accounts/Page'
import { PagedList } from '../ui/PagedList'
import { RowText } from '../ui/RowText'
import { useLoad } from '../ui/useLoad'
import { RegisterForm } from './RegisterForm'
import { audiences, SharingFields } from './SharingFields'
import './inventory.css'

export default function InventoryPage() {
  const { teams, team: usual, is } = useAccount()
  const administers = is('administrator')
  const [team, setTeam] = useState(usual?.id ?? '')
  const [registering, setRegistering] = useState(false)
  const load = useLoad(useCallback(() => listInventory(team), [team]))
  const closeForm = () => {
    setRegistering(false)
    load.reload()
  }
  return (
    <Page title="Inventory">
      <Loaded load={load}>
        {(first) =>
          registering ? (
            <RegisterForm team={team} onDone={closeForm} />
          ) : (
            <>
              <Heading title="Inventory" note="What deployments can borrow. How a deployment’s own parts are shared is set in its design.">
                {teams.length > 1 && (
                  <select className="input" aria-label="Team" value={team} onChange={({ target }) => setTeam(target.value)}>
                    {teams.map(({ id, name }) => (
                      <option key={id} value={id}>
                        {name}
                      </option>
                    ))}
                  </select>
                )}
                {administers && (
                  <button className="button primary" onClick={() => setRegistering(true)}>
                    <Plus /> Register a resource
                  </button>
                )}
              </Heading>
              {first.items.length === 0 ? (
                <div className="panel">
                  <Empty icon={Boxes} title="There is nothing to borrow">
                    The working parts of deployments appear here, with the resources that an administrator registers.
                  </Empty>
                </div>
              ) : (
                <PagedList label="Inventory" first={first} fetchPage={(after) => listInventory(team, after)}>
                  {(item) => (
                    <>
                      <Summary item={item} />
                      {administers && !item.deployment && !item.foreignTeam && <Actions team={team} item={item} onChanged={load.reload} />}
                    </>
                  )}
                </PagedList>
              )}
            </>
          )
        }
      </Loaded>
    </Page>
  )
}

function Summary({ item: { name, type, deployment, foreignTeam, share, pool, borrowers } }: { item: InventoryItem }) {
  return (
    <RowText name={name} note={`${type}, ${deployment ? `part of ${deployment}` : 'registered'}${foreignTeam ? `, of team ${foreignTeam}` : ''}`}>
      {foreignTeam && deployment && <span className="pill tone-warning">Needs {foreignTeam} in the design’s trusted_teams</span>}
      {borrowers.length > 0 && <span className="pill tone-accent">Used by {borrowers.join(', ')}</span>}
      {pool && <span className="pill tone-neutral">One at a time</span>}
      <span className="pill tone-neutral">Shared with {audiences[share]?.toLowerCase()}</span>
    </RowText>
  )
}

function Actions({ team, item: { name, share, pool }, onChanged }: { team: string; item: InventoryItem; onChanged(): void }) {
  const [sharing, setSharing] = useState<Sharing>()
  const [removing, setRemoving] = useState(false)
  return (
    <>
      <IconButton icon={Share2} label={`Share ${name}`} onClick={() => setSharing({ share, pool })} />
      <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => setRemoving(true)} />
      {sharing && (
        <Confirm title={`Share ${name}`} action="Save" onConfirm={() => shareResource(team, name, sharing).then(onChanged)} onClose={() => setSharing(undefined)}>
          <SharingFields value={sharing} onChange={setSharing} />
        </Confirm>
      )}
      {removing && (
        <Confirm title={`Remove ${name}?`} action="Remove" danger onConfirm={() => unregisterResource(team, name).then(onChanged)} onClose={() => setRemoving(false)}>
          <p>Libretto forgets its values. The resource itself stays as it is.</p>
        </Confirm>
      )}
    </>
  )
}
