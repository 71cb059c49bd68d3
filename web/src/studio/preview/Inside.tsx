import { ReactFlowProvider } from '@xyflow/react'
import { ArrowLeft, FileText, PackageOpen, Pencil } from 'lucide-react'
import { useState } from 'react'
import { Empty } from '../../ui/Empty'
import { capitalized, messageOf } from '../../ui/format'
import { Loading } from '../../ui/Loaded'
import { Diagram } from '../canvas/Diagram'
import { useSession, useStudio } from '../state/context'
import { reveal } from '../state/edits'
import type { Selection } from '../state/Session'
import { usePreview } from './usePreview'
import './preview.css'

const focus = (button: HTMLElement | null) => button?.focus()

/** Shows the service that stands in for a node, as it resolves with the default inputs. */
export function Inside({ node, onClose }: { node: string; onClose(): void }) {
  const session = useSession()
  const { reply, error } = usePreview('Preview', { values: [], within: node })
  const [selection, setSelection] = useState<Selection>({ nodes: [], links: [] })
  const file = reply?.substitute
  const editable = useStudio(({ source }) => file !== undefined && source.files.has(file))
  const why = error ? messageOf(error) : (reply?.errors[0]?.report.message ?? reply?.objections[0]?.message ?? 'With the default inputs, this node is not substituted.')
  return (
    <div className="inside">
      <div className="pane-head">
        <button ref={focus} className="button quiet" onClick={onClose}>
          <ArrowLeft /> Back
        </button>
        <h2 className="truncated spacer">Inside {node}</h2>
        {file && (
          <button className="button quiet" disabled={!editable} title="Show the text" onClick={() => reveal(session, file, { from: 0, to: 0 })}>
            <FileText /> <span className="truncated">{file}</span>
          </button>
        )}
        {editable && (
          <button className="button" title="Show this file on the canvas" onClick={() => session.draw(file!)}>
            <Pencil /> Edit
          </button>
        )}
      </div>
      {reply?.canvas ? (
        <ReactFlowProvider>
          <Diagram title={`Inside ${node}`} canvas={reply.canvas} selection={selection} onSelect={setSelection} stale={Boolean(error)} />
        </ReactFlowProvider>
      ) : reply || error ? (
        <Empty icon={PackageOpen} title="Nothing stands in for it yet">
          {capitalized(why)}
        </Empty>
      ) : (
        <Loading />
      )}
    </div>
  )
}
