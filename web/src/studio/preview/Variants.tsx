import { CircleAlert, CircleCheck, FlaskConical, LoaderCircle } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import type { Draft, Exploration } from '../../generated/core'
import { plural } from '../../ui/format'
import { Refusal } from '../../ui/Refusal'
import { useAction } from '../../ui/useAction'
import { useDesign, useSession } from '../state/context'

/** Searches the inputs for combinations that break the service. A click puts one into the form. */
export function Variants({ values, onTry }: { values: Draft[]; onTry(values: Draft[]): void }) {
  const session = useSession()
  const design = useDesign()
  const [found, setFound] = useState<Exploration & { design?: object }>()
  const { run, busy, error } = useAction()
  const search = useRef<AbortController>(undefined)
  const cancel = () => search.current?.abort()
  useEffect(() => () => search.current?.abort(), [])
  const explore = () =>
    run(async () => {
      setFound(undefined)
      search.current = new AbortController()
      const exploration = await session.analysis.askApart('Explore', {}, search.current.signal)
      setFound(exploration && { ...exploration, design })
    })
  return (
    <section className="variants">
      <header>
        <h2 className="spacer">Variants</h2>
        <button className="button" onClick={busy ? cancel : explore}>
          {busy ? <LoaderCircle className="spin" /> : <FlaskConical />} {busy ? 'Cancel' : 'Explore'}
        </button>
      </header>
      <Refusal error={error} />
      <div role="status">
        {found ? <Verdict found={found} /> : <p className="muted">Tries combinations of inputs, to find those that break the service before a user does.</p>}
        {found && found.design !== design && <p className="tone-warning">The design has changed since.</p>}
      </div>
      {found?.failures.map((failure, index) => (
        <button key={index} className="variant" aria-pressed={failure.values === values} onClick={() => onTry(failure.values)}>
          <CircleAlert className="tone-error" />
          <strong>{failure.cause.map(({ name, text }) => `${name} = ${text}`).join(', ') || 'Any inputs'}</strong>
          <span className="muted two-lines">{failure.message}</span>
        </button>
      ))}
    </section>
  )
}

function Verdict({ found: { variants, topologies, complete, failures } }: { found: Exploration }) {
  return (
    <>
      {failures.length === 0 && (
        <p className="tone-success variants-passed">
          <CircleCheck /> None failed
        </p>
      )}
      <p className="muted">
        Tried {complete ? 'every combination that matters' : 'a sample of the combinations'}: {plural(variants, 'variant')}, with {plural(topologies, 'working shape')}.
      </p>
    </>
  )
}
