import { useState } from 'react'
import { chosenTeam } from '../accounts/session'
import { importRepository } from '../api/projects'
import type { GitImport as Request, Project } from '../generated/wire'
import { Confirm } from '../ui/Dialog'
import './projects.css'

export function GitImport({ onImported, onClose }: { onImported(project: Project): void; onClose(): void }) {
  const [request, setRequest] = useState<Request>({ url: '' })
  const [fetching, setFetching] = useState(false)
  const field = (name: 'url' | 'ref' | 'path', label: string, placeholder: string) => (
    <label className="field">
      <span className="field-label">{label}</span>
      <input
        className="input"
        name={name}
        required={name === 'url'}
        placeholder={placeholder}
        autoComplete="off"
        spellCheck={false}
        value={request[name] ?? ''}
        onChange={({ target }) => setRequest({ ...request, [name]: target.value })}
      />
    </label>
  )
  const submit = () => {
    setFetching(true)
    return importRepository({ ...request, team: chosenTeam()?.id })
      .then(onImported)
      .finally(() => setFetching(false))
  }
  return (
    <Confirm title="Import from git" action={fetching ? 'Fetching…' : 'Import'} onConfirm={submit} onClose={onClose}>
      {field('url', 'Repository', 'https://example.com/team/shop.git')}
      <div className="field-pair">
        {field('ref', 'Branch, tag or commit', 'The default branch')}
        {field('path', 'Folder', 'The whole repository')}
      </div>
      <p className="field-help">
        The project is a copy. To bring your edits back, download its CSAR and run <code>libretto csar export</code> on your work tree.
      </p>
    </Confirm>
  )
}
