import { ChevronDown, Download, Redo2, Rocket, Undo2 } from 'lucide-react'
import { useState } from 'react'
import { Link, useLocation } from 'wouter'
import { renameProject } from '../api/projects'
import { PublishButton } from './PublishButton'
import { DownloadOptions } from '../projects/DownloadOptions'
import { standalone } from '../api/standalone'
import { Prompt } from '../ui/Dialog'
import { IconButton } from '../ui/IconButton'
import { Logo } from '../accounts/Page'
import { ThemeButton } from '../ui/ThemeButton'
import { report } from '../ui/Toasts'
import { ExportButton } from './ExportButton'
import { SaveStatus } from './SaveStatus'
import { useSession, useStudio } from './state/context'
import { downloadCSAR } from './state/download'

export function TopBar() {
  const session = useSession()
  const { id, name } = useStudio((state) => state.project)
  const canUndo = useStudio((state) => state.canUndo)
  const canRedo = useStudio((state) => state.canRedo)
  const [renaming, setRenaming] = useState(false)
  const [choosing, setChoosing] = useState(false)
  const [, navigate] = useLocation()
  const rename = async (to: string) => session.store.setState({ project: await renameProject(id, { name: to }) })
  return (
    <header className="bar">
      <title>{`${name} · Libretto`}</title>
      <Link href="/" className="crumb muted">
        <Logo /> Projects
      </Link>
      <span className="faint">/</span>
      <h1 className="project-name">
        <button className="crumb" title="Rename the project" onClick={() => setRenaming(true)}>
          <span className="truncated">{name}</span>
        </button>
      </h1>
      <SaveStatus />
      <span className="spacer" />
      <IconButton icon={Undo2} label="Undo" disabled={!canUndo} onClick={() => session.undo()} />
      <IconButton icon={Redo2} label="Redo" disabled={!canRedo} onClick={() => session.redo()} />
      <ThemeButton />
      <span className="divider" />
      <ExportButton />
      <button className="button" onClick={() => downloadCSAR(session).catch(report)}>
        <Download /> Download CSAR
      </button>
      <IconButton icon={ChevronDown} label="Download in another format" onClick={() => setChoosing(true)} />
      {!standalone && <PublishButton project={{ id, name }} save={() => session.flush()} />}
      <button className="button primary" hidden={standalone} onClick={() => session.flush().then(() => navigate(`/projects/${id}/order`), report)}>
        <Rocket /> Deploy
      </button>
      {choosing && <DownloadOptions download={(kind) => downloadCSAR(session, kind)} onClose={() => setChoosing(false)} />}
      {renaming && <Prompt title="Rename the project" label="Name" action="Rename" initial={name} onSubmit={rename} onClose={() => setRenaming(false)} />}
    </header>
  )
}
