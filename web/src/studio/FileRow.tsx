import { Ellipsis, File, FileCode } from 'lucide-react'
import { type MouseEvent, useState } from 'react'
import { folderOf, isYAML } from '../project/files'
import type { Command } from '../ui/commands'
import { Prompt } from '../ui/Dialog'
import { IconButton } from '../ui/IconButton'
import { Menu } from '../ui/Menu'
import { report } from '../ui/Toasts'
import { useSession, useStudio } from './state/context'
import { deleteFile, duplicateFile, makeEntry, moveFile, toggleSubstitute } from './state/fileActions'
import type { Point } from './state/layout'

/** A file that is renamed gets another row, from which the keyboard goes on. */
const focusRow = (path: string) => requestAnimationFrame(() => document.querySelector<HTMLElement>(`[data-file="${CSS.escape(path)}"]`)?.focus())

export function FileRow({ path }: { path: string }) {
  const session = useSession()
  const isOpen = useStudio((state) => state.open === path)
  const role = useStudio(({ source }) => (source.entry === path ? 'entry' : source.others.includes(path) ? 'substitute' : undefined))
  const faulty = useStudio((state) => state.problems.some(({ report }) => report.file === path && report.severity === 'error'))
  const [menu, setMenu] = useState<Point>()
  const [renaming, setRenaming] = useState(false)
  const openMenu = (event: MouseEvent) => {
    event.preventDefault()
    const { left, bottom } = event.currentTarget.getBoundingClientRect()
    setMenu({ x: left, y: bottom + 2 })
  }
  const isEntry = role === 'entry'
  const ofDefinitions: Command[] = [
    { label: 'Show on the canvas', run: () => session.draw(path) },
    { label: 'Make it the entry', disabled: isEntry, run: () => makeEntry(session, path) },
    { label: role === 'substitute' ? 'Stop using as a substitute' : 'Use as a substitute', disabled: isEntry, run: () => toggleSubstitute(session, path) },
  ]
  const commands: Command[] = [
    ...(isYAML(path) ? ofDefinitions : []),
    { label: 'Rename or move', run: () => setRenaming(true) },
    { label: 'Duplicate', run: () => duplicateFile(session, path).catch(report) },
    { label: 'Delete', disabled: isEntry, run: () => deleteFile(session, path) },
  ]
  const Icon = isYAML(path) ? FileCode : File
  return (
    <div className="file-row">
      <button aria-current={isOpen} data-file={path} title={path} onClick={() => session.store.setState({ open: path })} onContextMenu={openMenu}>
        <Icon className={faulty ? 'tone-error' : 'faint'} />
        <span className="truncated">{path.slice(folderOf(path).length)}</span>
        {role && <span className="tag">{role}</span>}
      </button>
      <IconButton icon={Ellipsis} label={`Commands for ${path}`} aria-haspopup="menu" onClick={openMenu} />
      {menu && <Menu at={menu} commands={commands} onClose={() => setMenu(undefined)} />}
      {renaming && (
        <Prompt title="Rename or move the file" label="Path" help="Imports and artifacts that name it are changed too." action="Rename" initial={path} onSubmit={(to) => moveFile(session, path, to).then(() => focusRow(to))} onClose={() => setRenaming(false)} />
      )}
    </div>
  )
}
