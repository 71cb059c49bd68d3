import { Check, Copy, Download, Eye, EyeOff, File } from 'lucide-react'
import { useState } from 'react'
import { revealOutput, workspaceAddress, workspaceFileAddress } from '../api/deployments'
import type { Deployment, WorkspaceFile } from '../generated/wire'
import { fileSize, valueText } from '../ui/format'
import { IconButton } from '../ui/IconButton'
import { report } from '../ui/Toasts'

export function Outputs({ deployment: { id, outputs, outputNotes } }: { deployment: Deployment }) {
  const [revealed, setRevealed] = useState<{ name: string; value: unknown }>()
  const reveal = (name: string) => revealOutput(id, name).then(({ value }) => setRevealed({ name, value }), report)
  const known = outputNotes.filter(({ name }) => Object.hasOwn(outputs, name))
  if (known.length === 0) return null
  return (
    <section>
      <h2>Outputs</h2>
      <ul className="panel rows" aria-label="Outputs">
        {known.map((note) => {
          const label = note.label ?? note.name
          const shown = revealed?.name === note.name
          const value = shown ? revealed.value : outputs[note.name]
          return (
            <li key={note.name} className="output" data-output={note.name}>
              <div>
                <strong>{label}</strong>
                <p className="field-help">{note.description}</p>
              </div>
              <code>
                <OutputValue value={value} />
              </code>
              {note.secret && (
                <IconButton icon={shown ? EyeOff : Eye} label={`${shown ? 'Hide' : 'Show'} ${label}`} onClick={() => (shown ? setRevealed(undefined) : reveal(note.name))} />
              )}
              {(!note.secret || shown) && <CopyButton label={label} text={valueText(value)} />}
            </li>
          )
        })}
      </ul>
    </section>
  )
}

/** Gives each entry of a list or map a line, and makes addresses links. */
function OutputValue({ value }: { value: unknown }) {
  if (value && typeof value === 'object') {
    return Object.entries(value).map(([key, entry]) => (
      <span key={key} className="output-entry">
        {!Array.isArray(value) && <span className="muted">{key}: </span>}
        <OutputValue value={entry} />
      </span>
    ))
  }
  const text = valueText(value)
  if (!/^https?:\/\/\S+$/.test(text)) return text
  return (
    <a href={text} target="_blank" rel="noreferrer">
      {text}
    </a>
  )
}

function CopyButton({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState(false)
  // Browsers offer the clipboard only over HTTPS and on loopback.
  if (!isSecureContext) return null
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? 'Copied' : `Copy ${label}`}
      onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true), report)}
      onBlur={() => setCopied(false)}
    />
  )
}

export function Workspace({ id, files }: { id: string; files: WorkspaceFile[] }) {
  if (files.length === 0) return null
  return (
    <section>
      <div className="section-head">
        <h2>Files</h2>
        <a className="button" href={workspaceAddress(id)} download>
          <Download /> Download all
        </a>
      </div>
      <ul className="panel rows compact" aria-label="Files">
        {files.map(({ path, size }) => (
          <li key={path}>
            <File className="faint" />
            <a className="row-link" href={workspaceFileAddress(id, path)} download>
              {path}
            </a>
            <span className="faint">{fileSize(size)}</span>
            <Download className="faint" />
          </li>
        ))}
      </ul>
    </section>
  )
}
