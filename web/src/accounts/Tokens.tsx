import { KeyRound, Plus } from 'lucide-react'
import { useState } from 'react'
import { createToken, listTokens, revokeToken } from '../api/accounts'
import type { APIToken, Token } from '../generated/wire'
import { Confirm, Dialog } from '../ui/Dialog'
import { Empty } from '../ui/Empty'
import { ago } from '../ui/format'
import { Loaded } from '../ui/Loaded'
import { PagedList } from '../ui/PagedList'
import { RowText } from '../ui/RowText'
import { inform, report } from '../ui/Toasts'
import { useLoad } from '../ui/useLoad'
import { Line } from './controls'

const lifeOf = ({ usedAt, expiresAt }: APIToken) =>
  `${usedAt ? `Used ${ago(usedAt)}` : 'Never used'} · expires on ${new Date(expiresAt).toLocaleDateString('en', { dateStyle: 'medium' })}`

export function Tokens() {
  const load = useLoad(listTokens)
  const [asking, setAsking] = useState(false)
  const [made, setMade] = useState<Token>()
  const [doomed, setDoomed] = useState<APIToken>()
  return (
    <section>
      <div className="section-head">
        <h2>API tokens</h2>
        <button className="button" onClick={() => setAsking(true)}>
          <Plus /> New token
        </button>
      </div>
      <Loaded load={load}>
        {(tokens) =>
          tokens.items.length === 0 ? (
            <div className="panel">
              <Empty icon={KeyRound} title="No tokens">
                A token lets a script or the command line act as you.
              </Empty>
            </div>
          ) : (
            <PagedList label="API tokens" first={tokens} fetchPage={listTokens}>
              {(token) => (
                <>
                  <RowText name={token.name} note={lifeOf(token)} />
                  <button className="button" aria-label={`Revoke ${token.name}`} onClick={() => setDoomed(token)}>
                    Revoke
                  </button>
                </>
              )}
            </PagedList>
          )
        }
      </Loaded>
      {asking && (
        <NewToken
          onMade={(token) => {
            setMade(token)
            load.reload()
          }}
          onClose={() => setAsking(false)}
        />
      )}
      {made && <Secret token={made.token} onClose={() => setMade(undefined)} />}
      {doomed && (
        <Confirm title={`Revoke “${doomed.name}”?`} action="Revoke token" danger onConfirm={() => revokeToken(doomed.id).then(load.reload)} onClose={() => setDoomed(undefined)}>
          <p className="muted">Whatever uses it stops working at once.</p>
        </Confirm>
      )}
    </section>
  )
}

function NewToken({ onMade, onClose }: { onMade(token: Token): void; onClose(): void }) {
  const [name, setName] = useState('')
  const [days, setDays] = useState('90')
  return (
    <Confirm title="New API token" action="Create token" onConfirm={() => createToken({ name, days: Number(days) }).then(onMade)} onClose={onClose}>
      <Line label="What is it for?" name="name" required value={name} onChange={({ target }) => setName(target.value)} />
      <Line label="Days until it expires" name="days" type="number" min={1} required value={days} onChange={({ target }) => setDays(target.value)} />
    </Confirm>
  )
}

function Secret({ token, onClose }: { token: string; onClose(): void }) {
  return (
    <Dialog title="Copy your token now" onClose={onClose}>
      <div className="stack">
        <p className="muted">
          It is not shown again. Give it to <code>libretto login</code>, or set <code>LIBRETTO_TOKEN</code> to it.
        </p>
        <code className="secret">{token}</code>
        <div className="actions">
          {/* Browsers offer the clipboard only over HTTPS and on loopback. */}
          <button className="button" hidden={!isSecureContext} onClick={() => navigator.clipboard.writeText(token).then(() => inform('Copied.'), report)}>
            Copy
          </button>
          <button className="button primary" onClick={onClose}>
            Done
          </button>
        </div>
      </div>
    </Dialog>
  )
}
