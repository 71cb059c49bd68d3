import { CircleCheck, LoaderCircle, Send } from 'lucide-react'
import { type SubmitEvent, useCallback, useState } from 'react'
import { Link } from 'wouter'
import { getPublication, publish } from '../api/catalog'
import { ApiError } from '../api/client'
import type { Audience, Project, Published, Report, ServiceSummary } from '../generated/wire'
import { Dialog } from '../ui/Dialog'
import { capitalized, someOf } from '../ui/format'
import { Loaded } from '../ui/Loaded'
import { Notice } from '../ui/Notice'
import { Refusal } from '../ui/Refusal'
import { useAction } from '../ui/useAction'
import { useLoad } from '../ui/useLoad'

/** `save` saves the project, and gives its revision. */
type Props = { project: Pick<Project, 'id' | 'name'>; save(): Promise<number> }

export function PublishButton(props: Props) {
  const [open, setOpen] = useState(false)
  return (
    <>
      <button className="button" onClick={() => setOpen(true)}>
        <Send /> Publish
      </button>
      {open && <PublishDialog {...props} onClose={() => setOpen(false)} />}
    </>
  )
}

function PublishDialog({ project, save, onClose }: Props & { onClose(): void }) {
  const load = useLoad(useCallback(() => getPublication(project.id), [project.id]))
  const [published, setPublished] = useState<Published>()
  return (
    <Dialog title="Publish to the catalog" onClose={onClose}>
      {published ? (
        <Done published={published} onClose={onClose} />
      ) : (
        <Loaded load={load}>{({ service }) => <Details project={project} save={save} before={service} onDone={setPublished} onClose={onClose} />}</Loaded>
      )}
    </Dialog>
  )
}

function Details({ project, save, before, onDone, onClose }: Props & { before?: ServiceSummary; onDone(published: Published): void; onClose(): void }) {
  const [name, setName] = useState(before?.name ?? project.name)
  const [notes, setNotes] = useState('')
  const [audience, setAudience] = useState<Audience>(before?.audience ?? 'team')
  const { run, busy, error } = useAction()
  const mistakes = error instanceof ApiError ? error.diagnostics.filter(({ severity }) => severity === 'error') : []
  const submit = (event: SubmitEvent) => {
    event.preventDefault()
    run(async () => onDone(await publish(project.id, { revision: await save(), name, notes, audience })))
  }
  return (
    <form className="stack" onSubmit={submit}>
      <p className="muted">A version never changes. It is checked first, across the values that its inputs allow.</p>
      <label className="field">
        <span className="field-label">Name in the catalog</span>
        <input className="input" name="name" required value={name} onChange={({ target }) => setName(target.value)} />
      </label>
      <label className="field">
        <span className="field-label">
          Notes <span className="faint">optional</span>
        </span>
        <textarea className="input" name="notes" rows={3} placeholder="What users should know of this version" value={notes} onChange={({ target }) => setNotes(target.value)} />
      </label>
      <label className="field">
        <span className="field-label">Who sees it</span>
        <select className="input" name="audience" value={audience} onChange={({ target }) => setAudience(target.value as Audience)}>
          <option value="team">Only the project’s team</option>
          <option value="everyone">Everyone who can sign in</option>
        </select>
        <span className="field-help">They can download every file of the project.</span>
      </label>
      {mistakes.length > 0 ? <Findings tone="error" reports={mistakes} /> : <Refusal error={error} />}
      <div className="actions">
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
        <button className="button primary" disabled={busy}>
          {busy && <LoaderCircle className="spin" />} {before ? `Publish version ${before.latest + 1}` : 'Publish'}
        </button>
      </div>
    </form>
  )
}

function Findings({ tone, reports }: { tone: 'error' | 'warning'; reports: Report[] }) {
  if (reports.length === 0) return null
  return <Notice tone={tone}>{reports.map(({ file, line, message }) => `${capitalized(message)}${file ? ` (${file}, line ${line})` : ''}`).join('\n\n')}</Notice>
}

function Done({ published: { service, warnings, leftOut }, onClose }: { published: Published; onClose(): void }) {
  return (
    <div className="stack">
      <p className="heading-line" role="status">
        <CircleCheck className="tone-success" />
        <span>
          Version {service.latest} of <strong>{service.name}</strong> is published, for {service.audience === 'everyone' ? 'everyone' : `the team ${service.teamName}`}.
        </span>
      </p>
      {leftOut && <p className="muted">Left out, as they are private: {someOf(leftOut)}.</p>}
      <Findings tone="warning" reports={warnings} />
      <div className="actions">
        <button className="button" onClick={onClose}>
          Close
        </button>
        <Link className="button primary" href={`/catalog/${service.id}`}>
          See it in the catalog
        </Link>
      </div>
    </div>
  )
}
