import { Download, FileBox, FileCode } from 'lucide-react'
import { useCallback } from 'react'
import { fileAddress } from '../../api/projects'
import { Empty } from '../../ui/Empty'
import { fileSize } from '../../ui/format'
import { useSession, useStudio } from '../state/context'
import { Editor } from './Editor'

export function EditorPane() {
  const session = useSession()
  const path = useStudio((state) => state.open)
  const version = useStudio((state) => state.open === state.source.entry && state.canvas?.version)
  const opaqueSize = useStudio(({ source, open }) => {
    const file = source.files.get(open)
    return file?.text === undefined ? file?.size : undefined
  })
  const mount = useCallback(
    (host: HTMLDivElement) => {
      const editor = new Editor(session, host)
      return () => editor.close()
    },
    [session],
  )
  const download = (
    <a className="button" href={fileAddress(session.state.project.id, path)} download>
      <Download /> Download
    </a>
  )
  return (
    <section className="editor-pane" aria-label="Text">
      <div className="pane-head">
        <FileCode className="faint" />
        <h2 className="truncated spacer">{path}</h2>
        {version && <span className="tag">{version}</span>}
      </div>
      {/* The class keeps the canvas from taking Backspace for itself. */}
      <div ref={mount} className="editor nokey" hidden={opaqueSize !== undefined} />
      {opaqueSize !== undefined && (
        <Empty icon={FileBox} title="This file is not edited here" action={download}>
          It is binary or large: {fileSize(opaqueSize)}.
        </Empty>
      )}
    </section>
  )
}
