import { ArrowLeft, Download, FileBox, FileCode, ListTree, LocateFixed, Lock, PenLine, WandSparkles, X } from 'lucide-react'
import { useCallback, useState } from 'react'
import { useStore } from 'zustand'
import { fileAddress } from '../../api/projects'
import type { Usages } from '../../generated/core'
import { contentOf } from '../../project/copies'
import { editableSize, isYAML, patched, withText } from '../../project/files'
import { standalone } from '../../api/standalone'
import { Prompt } from '../../ui/Dialog'
import { Empty } from '../../ui/Empty'
import { fileSize, plural } from '../../ui/format'
import { IconButton } from '../../ui/IconButton'
import { report } from '../../ui/Toasts'
import { useSession, useStudio } from '../state/context'
import { saveAs } from '../../ui/save'
import { renameAt } from '../state/rename'
import { offerFixes } from './assistance'
import { Editor } from './Editor'
import './editor.css'

export function EditorPane() {
  const session = useSession()
  const [editor, setEditor] = useState<Editor>()
  const opaqueSize = useStudio(({ source, open }) => {
    const file = source.files.get(open)
    return file?.text === undefined ? file?.size : undefined
  })
  const mount = useCallback(
    (host: HTMLDivElement) => {
      const made = new Editor(session, host)
      setEditor(made)
      return () => made.close()
    },
    [session],
  )
  return (
    <section className="editor-pane" aria-label="Text">
      <div className="pane-head">{editor && <Head editor={editor} />}</div>
      {/* The class keeps the canvas from taking Backspace for itself. */}
      <div ref={mount} className="editor nokey" hidden={opaqueSize !== undefined} />
      {opaqueSize !== undefined && <Opaque size={opaqueSize} />}
      {editor && <Answers editor={editor} />}
    </section>
  )
}

function Head({ editor }: { editor: Editor }) {
  const { foreign, trail } = useStore(editor.pane)
  const path = useStudio((state) => state.open)
  const version = useStudio((state) => state.open === state.drawn && state.canvas?.version)
  return (
    <>
      {trail.length > 0 ? <IconButton icon={ArrowLeft} label="Go back (Ctrl+Alt+Minus)" onClick={editor.goBack} /> : <FileCode className="faint" />}
      <div className="editor-title spacer">
        <h2 className="truncated" title={foreign?.path ?? path}>
          {foreign?.path ?? path.split('/').at(-1)}
        </h2>
        {!foreign && version && <span className="tag">{version}</span>}
      </div>
      {foreign && (
        <span className="tag">
          <Lock /> read-only
        </span>
      )}
      <div className="editor-tools">
        <IconButton icon={LocateFixed} label="Go to definition (F12)" onClick={() => editor.goToDefinition()} />
        <IconButton icon={ListTree} label="Find references (Shift+F12)" onClick={editor.findReferences} />
        <IconButton icon={PenLine} label="Rename everywhere (F2)" disabled={!!foreign} onClick={editor.startRenaming} />
        <IconButton icon={WandSparkles} label="Fix this line (Ctrl+Period)" disabled={!!foreign} onClick={() => offerFixes(editor.view)} />
      </div>
    </>
  )
}

function Opaque({ size }: { size: number }) {
  const session = useSession()
  const path = useStudio((state) => state.open)
  if (!isYAML(path) || size > editableSize) {
    return (
      <Empty icon={FileBox} title="This file is not edited here" action={<DownloadFile />}>
        It is binary or large: {fileSize(size)}.
      </Empty>
    )
  }
  const convert = async () => {
    const file = session.state.source.files.get(path)!
    const text = new TextDecoder('windows-1252').decode(await contentOf(session.state.project.id, path, file))
    const { source } = session.state
    if (source.files.get(path) === file) session.commit({ ...source, files: patched(source.files, new Map([[path, withText(undefined, text)]])) })
  }
  const action = (
    <button className="button" onClick={() => convert().catch(report)}>
      Convert from Windows-1252
    </button>
  )
  return (
    <Empty icon={FileBox} title="This file is not in UTF-8" action={action}>
      YAML must be in UTF-8 or UTF-16. Convert it to edit it here, and undo that if its letters come out wrong.
    </Empty>
  )
}

function DownloadFile() {
  const { project, source, open } = useSession().state
  const read = () => contentOf(project.id, open, source.files.get(open)!).then((data) => saveAs(open.split('/').at(-1)!, data), report)
  return standalone ? (
    <button className="button" onClick={read}>
      <Download /> Download
    </button>
  ) : (
    <a className="button" href={fileAddress(project.id, open)} download>
      <Download /> Download
    </a>
  )
}

function Answers({ editor }: { editor: Editor }) {
  const { usages, renaming } = useStore(editor.pane)
  const dismiss = () => {
    editor.pane.setState({ usages: undefined, renaming: undefined })
    requestAnimationFrame(() => editor.view.focus()) // once the dialog has let go of the focus
  }
  return (
    <>
      {usages && <UsageList editor={editor} usages={usages} onClose={dismiss} />}
      {renaming && (
        <Prompt title={`Rename the ${renaming.kind}`} label="Name" action="Rename" initial={renaming.name} onSubmit={(to) => renameAt(editor.session, renaming.at, to)} onClose={dismiss} />
      )}
    </>
  )
}

const shownAtMost = 300

function UsageList({ editor, usages: { name, items }, onClose }: { editor: Editor; usages: Usages; onClose(): void }) {
  return (
    <section className="usages" aria-label="References">
      <header>
        <h3 className="truncated spacer" role="status">
          {name} <span className="muted">{plural(items.length, 'place')}</span>
        </h3>
        <IconButton icon={X} label="Close the references" onClick={onClose} />
      </header>
      <ul>
        {items.slice(0, shownAtMost).map((usage) => (
          <li key={`${usage.file} ${usage.from}`}>
            <button onClick={() => editor.show(usage).catch(report)}>
              <code className="truncated">
                {usage.before}
                <mark>{usage.text}</mark>
                {usage.after}
              </code>
              <span className="faint truncated">{`${usage.file}:${usage.line}`}</span>
            </button>
          </li>
        ))}
        {items.length > shownAtMost && <li className="faint">and {items.length - shownAtMost} more</li>}
      </ul>
    </section>
  )
}
