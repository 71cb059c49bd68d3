import { SearchX } from 'lucide-react'
import { useCallback, useState } from 'react'
import { listAudit } from '../api/accounts'
import type { AuditEntry } from '../generated/wire'
import { Empty } from '../ui/Empty'
import { Loaded } from '../ui/Loaded'
import { PagedList } from '../ui/PagedList'
import { RowText } from '../ui/RowText'
import { useLoad } from '../ui/useLoad'
import { Search } from './controls'

export function AuditLog() {
  const [search, setSearch] = useState('')
  const fetchPage = useCallback((after?: string) => listAudit(search, after), [search])
  return (
    <section>
      <Search label="Search by user, action, name or address" onChange={setSearch} />
      <Loaded load={useLoad(fetchPage)}>
        {(log) =>
          log.items.length === 0 ? (
            <Empty icon={SearchX} title="Nothing matches" />
          ) : (
            <PagedList label="Audit log" first={log} fetchPage={fetchPage}>
              {(entry) => <Entry entry={entry} />}
            </PagedList>
          )
        }
      </Loaded>
    </section>
  )
}

function Entry({ entry: { time, user, token, address, summary, subject, path, status } }: { entry: AuditEntry }) {
  const who = [user || 'Not signed in', token && `token “${token}”`, address, new Date(time).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'medium' })]
  return (
    <>
      <RowText name={summary} note={who.filter(Boolean).join(' · ')}>
        <span title={path}>{subject}</span>
      </RowText>
      {status >= 400 && <span className="pill tone-error">{status < 500 ? 'Refused' : 'Failed'}</span>}
    </>
  )
}
