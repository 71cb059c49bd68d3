import { Background, type OnBeforeDelete, Panel, ReactFlow, useReactFlow, useViewportStore } from '@xyflow/react'
import { LayoutGrid, Maximize, MousePointerClick, TriangleAlert, ZoomIn, ZoomOut } from 'lucide-react'
import { type DragEvent, useCallback, useEffect, useState } from 'react'
import { Empty } from '../../ui/Empty'
import { IconButton } from '../../ui/IconButton'
import { useSession, useStudio } from '../state/context'
import { perform, tidy } from '../state/edits'
import { CardView } from './CardView'
import { useConnecting } from './connecting'
import { canvasId, dragFormat, pointUnder } from './dropping'
import type { CardNode, LinkEdge } from './elements'
import { DraggedLink, LinkView } from './LinkView'
import { useElements } from './useElements'
import '@xyflow/react/dist/base.css'
import './canvas.css'

const nodeTypes = { card: CardView }
const edgeTypes = { link: LinkView }
const deleteKeys = ['Backspace', 'Delete']
const framing = { padding: { x: '32px', y: '56px' }, maxZoom: 1 } as const

export function CanvasView() {
  const session = useSession()
  const flow = useReactFlow()
  const elements = useElements()
  const connecting = useConnecting()
  const broken = useStudio((state) => state.broken)
  const empty = useStudio((state) => state.canvas?.cards.length === 0)
  const framed = useFraming()
  const distance = useViewportStore(({ transform: [, , zoom] }) => (zoom < 0.16 ? 'distant' : zoom < 0.5 ? 'far' : 'near'))

  // Nothing is deleted from the picture itself: it follows the text.
  const onBeforeDelete: OnBeforeDelete<CardNode, LinkEdge> = useCallback(async () => {
    const { selection } = session.state
    const meantElsewhere = document.activeElement?.closest('dialog, .inspector')
    if (!meantElsewhere && selection.nodes.length + selection.links.length > 0) await perform(session, { remove: selection })
    return false
  }, [session])

  const onDrop = (event: DragEvent) => {
    event.preventDefault()
    const type = event.dataTransfer.getData(dragFormat)
    if (type) void perform(session, { add: { type } }, pointUnder(flow, { x: event.clientX, y: event.clientY }))
  }

  return (
    <div id={canvasId} className="canvas" data-broken={broken} data-framed={framed} data-distance={distance}>
      <ReactFlow
        {...elements}
        {...connecting}
        aria-label="Canvas"
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        connectionLineComponent={DraggedLink}
        onBeforeDelete={onBeforeDelete}
        onDragOver={(event) => event.dataTransfer.types.includes(dragFormat) && event.preventDefault()}
        onDrop={onDrop}
        deleteKeyCode={deleteKeys}
        nodesConnectable={!broken}
        connectOnClick={false}
        connectionRadius={0}
        onlyRenderVisibleElements
        panOnScroll
        minZoom={0.01}
      >
        <Background gap={20} size={1.4} />
        <Panel position="bottom-left" className="toolbar">
          <IconButton icon={ZoomOut} label="Zoom out" onClick={() => flow.zoomOut({ duration: 120 })} />
          <IconButton icon={ZoomIn} label="Zoom in" onClick={() => flow.zoomIn({ duration: 120 })} />
          <IconButton icon={Maximize} label="Show everything" onClick={() => flow.fitView({ ...framing, duration: 200 })} />
          <span className="divider" />
          <IconButton icon={LayoutGrid} label="Tidy the layout" onClick={() => tidy(session)} />
        </Panel>
        {broken && (
          <Panel position="top-center" className="toolbar stale">
            <TriangleAlert className="tone-warning" /> The picture waits until the text is valid YAML again.
          </Panel>
        )}
      </ReactFlow>
      {empty && !broken && (
        <Empty icon={MousePointerClick} title="Add the first node">
          Drag a node type here from the list on the left, or write one in the text.
        </Empty>
      )}
    </div>
  )
}

/** Brings the whole picture into view after each arrangement, and tells whether that has happened yet. */
function useFraming(): boolean {
  const session = useSession()
  const { fitView } = useReactFlow()
  const arrangements = useStudio((state) => (state.canvas ? state.arrangements : 0))
  const [framed, setFramed] = useState(false)
  useEffect(() => {
    if (arrangements === 0) return
    const fitted = session.state.positions.size > 0 ? fitView(framing) : Promise.resolve()
    void fitted.then(() => setFramed(true))
  }, [arrangements, fitView, session])
  return framed
}
