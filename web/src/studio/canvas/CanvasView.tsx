import { type NodeMouseHandler, useReactFlow } from '@xyflow/react'
import { LayoutGrid, MousePointerClick, TriangleAlert } from 'lucide-react'
import { type DragEvent, useCallback, useEffect, useMemo, useState } from 'react'
import type { Canvas } from '../../generated/core'
import type { Command } from '../../ui/commands'
import { Prompt } from '../../ui/Dialog'
import { Empty } from '../../ui/Empty'
import { capitalized } from '../../ui/format'
import { Loading } from '../../ui/Loaded'
import { report } from '../../ui/Toasts'
import { Inside } from '../preview/Inside'
import { useSession, useStudio } from '../state/context'
import { perform, select, tidy } from '../state/edits'
import { renameNode } from '../state/rename'
import type { Selection } from '../state/Session'
import { CardActions } from './actions'
import { copy, cut, duplicate, paste } from './clipboard'
import { cardAt, connecting } from './connecting'
import { ConnectPicker } from './ConnectPicker'
import { Diagram } from './Diagram'
import { addOnto, dragFormat, pointUnder } from './dropping'
import type { CardNode } from './elements'
import { meantFor } from './shortcuts'
import { useTargets } from './targets'

export function CanvasView() {
  const canvas = useStudio((state) => state.canvas)
  const broken = useStudio((state) => state.broken)
  const blank = useStudio(({ source, drawn }) => source.files.get(drawn)?.text === '')
  const [opened, setOpened] = useState<string>()
  if (opened !== undefined) return <Inside node={opened} onClose={() => setOpened(undefined)} />
  if (canvas) return <Design canvas={canvas} onOpen={setOpened} />
  if (!broken) return <Loading />
  return (
    <div className="canvas" data-framed>
      <Empty icon={TriangleAlert} title="There is no picture yet">
        {blank ? 'This file is empty. To start another service without typing, duplicate one under Files.' : 'It appears once the text is valid YAML. The list below says what is wrong.'}
      </Empty>
    </div>
  )
}

function Design({ canvas, onOpen }: { canvas: Canvas; onOpen(node: string): void }) {
  const session = useSession()
  const flow = useReactFlow()
  const title = useStudio((state) => state.project.name)
  const broken = useStudio((state) => state.broken)
  const problems = useStudio((state) => state.problems)
  const positions = useStudio((state) => state.positions)
  const arrangements = useStudio((state) => state.arrangements)
  const selection = useStudio((state) => state.selection)
  const [renaming, setRenaming] = useState<string>()
  const [linking, setLinking] = useState(false)
  const gestures = useMemo(() => connecting(session), [session])
  const actions = useMemo(() => ({ open: onOpen, disconnect: (link: string) => perform(session, { remove: { nodes: [], links: [link] } }) }), [session, onOpen])
  const onSelect = useCallback((picked: Selection) => select(session, picked), [session])
  const onNodeDoubleClick = useCallback<NodeMouseHandler<CardNode>>((_, { id, data }) => (data.opens ? onOpen(id) : setRenaming(id)), [onOpen])

  useEffect(() => {
    const onPaste = (event: ClipboardEvent) => {
      if (meantFor(document.querySelector('.canvas'), event)) paste(session, event.clipboardData!.getData('text/plain')).catch(report)
    }
    addEventListener('paste', onPaste)
    return () => removeEventListener('paste', onPaste)
  }, [session])

  const onDrop = (event: DragEvent) => {
    event.preventDefault()
    const type = event.dataTransfer.getData(dragFormat)
    const at = { x: event.clientX, y: event.clientY }
    if (type) addOnto(session, type, pointUnder(flow, at), cardAt(session, at)).catch(report)
  }

  const { nodes, links } = selection
  const card = nodes.length === 1 ? canvas.cards.find(({ name }) => name === nodes[0]) : undefined
  const hosting = card && canvas.links.find((link) => link.hosting && link.source === card.name)
  const none = nodes.length === 0
  const commands: Command[] = [
    { label: 'Rename', keys: ['F2'], disabled: !card, run: () => setRenaming(card!.name) },
    { label: 'Connect a requirement', keys: ['C'], disabled: !card?.ports.length, run: () => setLinking(true) },
    { label: 'Take out of its host', keys: ['U'], disabled: !hosting, run: () => actions.disconnect(hosting!.id) },
    { label: 'Open the substitute', keys: ['O'], disabled: !card?.opens, run: () => onOpen(card!.name) },
    { label: 'Copy', keys: ['Mod+C'], disabled: none, run: () => copy(session, nodes).catch(report) },
    { label: 'Cut', keys: ['Mod+X'], disabled: none, run: () => cut(session, nodes).catch(report) },
    { label: 'Duplicate', keys: ['Mod+D'], disabled: none, run: () => duplicate(session, nodes).catch(report) },
    { label: 'Delete', keys: ['Delete', 'Backspace'], disabled: none && links.length === 0, run: () => perform(session, { remove: { nodes, links } }) },
  ]

  return (
    <CardActions value={actions}>
      <Diagram
        title={title}
        canvas={canvas}
        problems={problems}
        selection={selection}
        onSelect={onSelect}
        stale={broken}
        editing={{
          positions,
          arrangements,
          commands,
          onMove: gestures.onMove,
          tidy: { label: 'Tidy the layout', icon: LayoutGrid, keys: ['T'], run: () => tidy(session) },
          flow: {
            ...gestures.flow,
            nodesConnectable: !broken,
            onNodeDoubleClick,
            onDragOver: (event) => event.dataTransfer.types.includes(dragFormat) && event.preventDefault(),
            onDrop,
          },
        }}
      >
        <Refusal />
        {broken && (
          <p className="toolbar stale">
            <TriangleAlert className="tone-warning" /> The picture waits until the text is valid YAML again.
          </p>
        )}
        {canvas.cards.length === 0 && !broken && (
          <Empty icon={MousePointerClick} title="Add the first node">
            Drag a node type here from the list on the left, paste node templates, or write one in the text.
          </Empty>
        )}
      </Diagram>
      {renaming !== undefined && (
        <Prompt title={`Rename ${renaming}`} label="Name" action="Rename" initial={renaming} onSubmit={(to) => renameNode(session, renaming, to)} onClose={() => setRenaming(undefined)} />
      )}
      {linking && card && <ConnectPicker card={card} onClose={() => setLinking(false)} />}
    </CardActions>
  )
}

/** Says why the card under the pointer cannot be the target. */
function Refusal() {
  const { at, over, refusals, quiet } = useTargets()
  const refusal = !quiet && refusals?.get(over!)
  if (!refusal) return null
  return (
    <p className="card-refusal" style={{ left: `clamp(150px, ${at!.x}px, 100vw - 150px)`, top: at!.y }}>
      {capitalized(refusal)}
    </p>
  )
}
