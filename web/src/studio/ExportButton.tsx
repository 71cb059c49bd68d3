import { Share } from 'lucide-react'
import { useState } from 'react'
import { exportProject, listExportFormats } from '../api/export'
import type { Exported } from '../generated/wire'
import { fromBase64 } from '../project/encoding'
import { standalone } from '../api/standalone'
import { Dialog } from '../ui/Dialog'
import { capitalized } from '../ui/format'
import { Loaded } from '../ui/Loaded'
import { Notice } from '../ui/Notice'
import { RadioList } from '../ui/RadioList'
import { Refusal } from '../ui/Refusal'
import { saveAs } from '../ui/save'
import { useAction } from '../ui/useAction'
import { useLoad } from '../ui/useLoad'
import { useSession } from './state/context'

/** The server exports, so the static site has no such button. */
export function ExportButton() {
  const [open, setOpen] = useState(false)
  if (standalone) return null
  return (
    <>
      <button className="button" onClick={() => setOpen(true)}>
        <Share /> Export
      </button>
      {open && <ExportDialog onClose={() => setOpen(false)} />}
    </>
  )
}

function readInputs(text: string) {
  const pair = (line: string) => {
    const at = line.indexOf('=')
    if (at < 1) throw new Error('Each line of the inputs must be NAME=VALUE.')
    return [line.slice(0, at).trim(), line.slice(at + 1)]
  }
  return Object.fromEntries(text.split('\n').flatMap((line) => (line.trim() === '' ? [] : [pair(line)])))
}

function ExportDialog({ onClose }: { onClose(): void }) {
  const session = useSession()
  const formats = useLoad(listExportFormats)
  const [format, setFormat] = useState<{ name: string; label: string; help: string }>()
  const [inputs, setInputs] = useState('')
  const [exported, setExported] = useState<Exported>()
  const { run, busy, error } = useAction()
  const download = async (chosen: string) => {
    setExported(undefined)
    const revision = await session.flush()
    const made = await exportProject(session.state.project.id, revision, { format: chosen, inputTexts: readInputs(inputs) })
    saveAs(made.fileName, fromBase64(made.data))
    if (made.notes.length === 0) onClose()
    else setExported(made)
  }
  return (
    <Dialog title="Export to" onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault()
          if (format) run(() => download(format.name))
        }}
      >
        <Loaded load={formats}>
          {(list) => <RadioList options={list.items.map(({ name, title, summary }) => ({ name, label: title, help: summary }))} chosen={format} onChoose={setFormat} />}
        </Loaded>
        <label className="field">
          <span className="field-label">Inputs</span>
          <textarea className="input" rows={2} spellCheck={false} placeholder="NAME=VALUE" value={inputs} onChange={(event) => setInputs(event.target.value)} />
          <span className="field-help">One on each line. The others keep their defaults, and secrets need no value.</span>
        </label>
        <Refusal error={error} />
        {exported && <Notice tone="warning">{[`${exported.fileName} has been downloaded.`, ...exported.notes.map(({ message }) => capitalized(message))].join('\n')}</Notice>}
        <div className="actions">
          <button type="button" className="button" onClick={onClose}>
            {exported ? 'Close' : 'Cancel'}
          </button>
          <button className="button primary" disabled={busy}>
            Download
          </button>
        </div>
      </form>
    </Dialog>
  )
}
