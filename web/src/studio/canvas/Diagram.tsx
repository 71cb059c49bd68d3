import { Background, Panel, ReactFlow, type ReactFlowProps, useReactFlow, useViewportStore } from '@xyflow/react'
import { ImageDown, Maximize, Search, ZoomIn, ZoomOut } from 'lucide-react'
import { type CSSProperties, type MouseEvent, type ReactNode, useCallback, useMemo, useRef, useState } from 'react'
import type { Canvas, Problem } from '../../generated/core'
import type { Command } from '../../ui/commands'
import { IconButton } from '../../ui/IconButton'
import { Menu } from '../../ui/Menu'
import { Picker } from '../../ui/Picker'
import { report } from '../../ui/Toasts'
import { CategoryGlyph } from '../CategoryGlyph'
import type { Point, Positions } from '../state/layout'
import type { Selection } from '../state/Session'
import { CardView } from './CardView'
import type { CardNode, LinkEdge, Status } from './elements'
import { exportPicture } from './export'
import { Collections, Legend } from './Legend'
import { DraggedLink, LinkView } from './LinkView'
import { looksOf } from './looks'
import { Minimap } from './Minimap'
import { arrange, nestedScene, sceneOf, type View } from './scene'
import { useShortcuts } from './shortcuts'
import { SketchedCards, SketchedLines } from './Sketch'
import { useCamera } from './useCamera'
import { useElements } from './useElements'
import { useSketch } from './useSketch'
import '@xyflow/react/dist/base.css'
import './canvas.css'

/** What makes a diagram an editor. */
type Editing = {
  /** Where the outermost cards of the nested view lie. The other views are always laid out automatically. */
  positions: Positions
  /** Changes when the whole picture should be brought into view. */
  arrangements: number
  onMove(moved: Positions, dragged: boolean): void
  flow: ReactFlowProps<CardNode, LinkEdge>
  /** The commands that concern the selection. They also make up the context menu. */
  commands: Command[]
  /** A command for the toolbar, which is offered while cards can be moved. */
  tidy: Command
}

type Props = {
  /** Names the picture, for screen readers and for exported files. */
  title: string
  canvas: Canvas
  problems?: Problem[]
  statuses?: ReadonlyMap<string, Status>
  selection: Selection
  onSelect(selection: Selection): void
  editing?: Editing
  /** Set while the picture is out of date. */
  stale?: boolean
  children?: ReactNode
}

const nodeTypes = { card: CardView }
const edgeTypes = { link: LinkView }
const noProblems: Problem[] = []

/** Draws a canvas. It knows nothing of projects, and needs only a ReactFlowProvider around it. */
export function Diagram({ title, canvas, problems = noProblems, statuses, selection, onSelect, editing, stale = false, children }: Props) {
  const flow = useReactFlow()
  const element = useRef<HTMLDivElement>(null)
  const looks = useMemo(() => looksOf(canvas), [canvas])
  const [chosenView, setView] = useState<View>('nested')
  const view = typeof chosenView === 'string' || looks.has(chosenView.only) ? chosenView : 'nested'
  const scene = useMemo(() => (view === 'nested' ? nestedScene(canvas) : sceneOf(canvas, view)), [canvas, view])
  const movable = view === 'nested' ? editing : undefined
  const given = movable?.positions
  const positions = useMemo(() => given ?? arrange(scene), [given, scene])
  const distance = useViewportStore(({ transform: [, , zoom] }) => (zoom < 0.13 ? 'distant' : zoom < 0.45 ? 'far' : 'near'))
  // Print grows as the picture shrinks, as far as a card has room for it, and in steps so that zooming seldom restyles.
  const print = useViewportStore(({ transform: [, , zoom] }) => (zoom < 0.45 ? 1 : Math.min(Math.max(Math.round(8.5 / zoom) / 10, 1), 1.5)))
  const distant = distance === 'distant'
  const { solid, point } = useSketch(distant, scene, positions, selection, onSelect)
  const { cards, ...elements } = useElements({ scene, positions, looks, problems, statuses, distant, solid, selection, onSelect, onMove: movable?.onMove })
  const camera = useCamera(element, scene, positions, selection, JSON.stringify([view, movable?.arrangements ?? scene.tiles.size]))
  const [searching, setSearching] = useState(false)
  const [menu, setMenu] = useState<{ at: Point; exporting?: boolean }>()

  const pick = (nodes: string[]) => onSelect({ nodes, links: [] })
  const find = (name: string) => {
    if (!scene.tiles.has(name)) setView('nested')
    pick([name])
    camera.visit(name)
  }
  const save = (format: 'svg' | 'png') => exportPicture(title, format, { scene, positions, looks, nodes: cards }).catch(report)
  const exports: Command[] = [
    { label: 'Export as SVG', run: () => save('svg') },
    { label: 'Export as PNG', run: () => save('png') },
  ]
  const search = { label: 'Find a node or a command', icon: Search, keys: ['/', 'Mod+K'], run: () => setSearching(true) }
  const zooming: Command[] = [
    { label: 'Zoom out', icon: ZoomOut, keys: ['-'], run: () => flow.zoomOut({ duration: 120 }) },
    { label: 'Zoom in', icon: ZoomIn, keys: ['+', '='], run: () => flow.zoomIn({ duration: 120 }) },
    { label: 'Show everything', icon: Maximize, keys: ['0'], run: camera.showAll },
  ]
  const tools = movable ? [...zooming, movable.tidy] : zooming
  const selecting: Command[] = [...(editing?.commands ?? []), { label: 'Select all', keys: ['Mod+A'], run: () => pick([...scene.tiles.keys()]) }]
  const commands = [...selecting, ...tools, ...exports]
  useShortcuts(element, [search, { label: 'Select nothing', keys: ['Escape'], run: () => pick([]) }, ...commands])

  // Every card is drawn again when one of its handlers is another function than before.
  const openMenu = useCallback(
    (event: MouseEvent | globalThis.MouseEvent, node?: CardNode) => {
      event.preventDefault()
      if (node && !node.selected) onSelect({ nodes: [node.id], links: [] })
      setMenu({ at: { x: event.clientX, y: event.clientY } })
    },
    [onSelect],
  )

  return (
    <div ref={element} className="canvas" tabIndex={-1} data-broken={stale} data-framed={camera.framed} data-distance={distance} style={{ '--print': print } as CSSProperties}>
      <div className="canvas-head">
        <Legend nests={canvas.cards.some(({ host }) => host)} view={view} onView={setView} looks={looks} />
        {canvas.collections.length > 0 && <Collections collections={canvas.collections} onPick={pick} />}
        <IconButton icon={Search} label={search.label} title={`${search.label} (/)`} onClick={search.run} />
        <IconButton
          icon={ImageDown}
          label="Export the picture"
          disabled={scene.tiles.size === 0}
          onClick={({ currentTarget }) => {
            const { left, bottom } = currentTarget.getBoundingClientRect()
            setMenu({ at: { x: left, y: bottom + 4 }, exporting: true })
          }}
        />
      </div>
      <div className="canvas-body" data-sketched={solid !== undefined} onPointerMove={point} onDragOver={point}>
        <ReactFlow
          {...elements}
          nodesConnectable={false}
          {...editing?.flow}
          aria-label={title}
          nodeTypes={nodeTypes}
          edgeTypes={edgeTypes}
          connectionLineComponent={DraggedLink}
          onNodeContextMenu={openMenu}
          onPaneContextMenu={openMenu}
          onSelectionContextMenu={(event) => openMenu(event)}
          nodesDraggable={movable !== undefined}
          deleteKeyCode={null}
          connectOnClick={false}
          connectionRadius={0}
          zIndexMode="manual"
          elevateNodesOnSelect={false}
          zoomOnDoubleClick={false}
          onlyRenderVisibleElements={!distant || solid !== undefined}
          onMoveStart={() => element.current?.toggleAttribute('data-moving', true)}
          onMoveEnd={() => element.current?.toggleAttribute('data-moving', false)}
          panOnScroll
          minZoom={0.01}
        >
          {distance === 'near' && <Background gap={20} size={1.4} />}
          {distant && <SketchedLines scene={scene} positions={positions} looks={looks} />}
          {solid && <SketchedCards scene={scene} positions={positions} cards={cards} />}
          <Panel position="bottom-left" className="toolbar">
            {tools.map(({ label, icon, keys, run }) => (
              <IconButton key={label} icon={icon!} label={label} title={`${label} (${keys![0]})`} onClick={run} />
            ))}
          </Panel>
          {scene.tiles.size > 1 && <Minimap scene={scene} positions={positions} />}
        </ReactFlow>
        {children}
      </div>
      {menu && <Menu at={menu.at} commands={menu.exporting ? exports : selecting} onClose={() => setMenu(undefined)} />}
      {searching && (
        <Picker
          title={search.label}
          choices={[
            ...canvas.cards.map(({ name, type, category, icon }) => ({ label: name, detail: type, glyph: <CategoryGlyph category={category} icon={icon} small />, run: () => find(name) })),
            ...commands.filter(({ disabled }) => !disabled),
          ]}
          onClose={() => setSearching(false)}
        />
      )}
    </div>
  )
}
