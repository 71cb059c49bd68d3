import { listActivity } from '../api/catalog'
import { partName } from '../deployments/words'
import type { HappeningList, Overview, RunStatus } from '../generated/wire'
import { ago, capitalized } from '../ui/format'
import { PagedList } from '../ui/PagedList'
import { Shift } from './Summary'
import { deed } from './words'

const outcomes: Partial<Record<RunStatus, [word: string, tone: string]>> = {
  running: ['In progress', 'accent'],
  failed: ['Did not finish', 'error'],
  cancelled: ['Cancelled', 'neutral'],
}

/** Who changed what. */
export function Timeline({ id, first, overview }: { id: string; first: HappeningList; overview: Overview }) {
  const labelOf = (input: string) => overview.settings.find(({ name }) => name === input)?.label ?? capitalized(partName(input))
  return (
    <section className="history">
      <h2>History</h2>
      <PagedList label="History" first={first} fetchPage={(after) => listActivity(id, after)}>
        {(happening) => {
          const { author, startedAt, changes, status } = happening
          const outcome = outcomes[status]
          return (
            <>
              <div className="spacer prose">
                <strong>{author ?? 'Libretto'}</strong> {deed(happening, overview)}{' '}
                <time className="faint" dateTime={startedAt} title={new Date(startedAt).toLocaleString()}>
                  · {ago(startedAt)}
                </time>
                {changes.map((change) => (
                  <p key={change.name} className="field-help shift">
                    {labelOf(change.name)}: {change.secret ? 'a new value' : <Shift from={change.from} to={change.to} />}
                  </p>
                ))}
              </div>
              {outcome && <span className={`pill tone-${outcome[1]}`}>{outcome[0]}</span>}
            </>
          )
        }}
      </PagedList>
    </section>
  )
}
