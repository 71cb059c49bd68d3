import { ReactFlowProvider } from '@xyflow/react'
import { PanelLeft, PanelRight } from 'lucide-react'
import { type CSSProperties, useEffect, useState } from 'react'
import { IconButton } from '../ui/IconButton'
import { Failure, Loading } from '../ui/Loaded'
import { Page } from '../accounts/Page'
import { useOwned } from '../ui/useOwned'
import { DrawnFile } from './DrawnFile'
import { EditorPane } from './editor/EditorPane'
import { Inspector } from './inspector/Inspector'
import { type Panel, sidePanels, stagePanels } from './panels'
import { ProblemList } from './ProblemList'
import { SaveNotice } from './SaveStatus'
import { Splitter } from './Splitter'
import { SessionContext, useStudio } from './state/context'
import { openSession } from './state/open'
import type { Session } from './state/Session'
import { TopBar } from './TopBar'
import './studio.css'
import './sidebar.css'
import './problems.css'

export default function StudioPage({ id }: { id: string }) {
  const { value: session, error, reload } = useOwned(openSession, id)
  if (error) {
    return (
      <Page title="Studio">
        <Failure error={error} retry={reload} />
      </Page>
    )
  }
  if (!session) return <Loading />
  return (
    <SessionContext value={session}>
      <ReactFlowProvider>
        <Studio session={session} />
      </ReactFlowProvider>
    </SessionContext>
  )
}

function Studio({ session }: { session: Session }) {
  const [textWidth, setTextWidth] = useState(() => Math.min(Math.round(innerWidth * 0.31), 600))
  const [side, setSide] = useState(sidePanels[0]!)
  const [stage, setStage] = useState(stagePanels[0]!)
  const [sideShown, showSide] = useState(() => innerWidth >= 900)
  const [textShown, showText] = useState(() => innerWidth >= 700)
  const drawn = useStudio((state) => state.drawn)
  useWindowEvents(session)
  useEffect(() => session.store.subscribe(({ reveal }) => reveal?.focus && showText(true)), [session])
  return (
    <div className="studio" style={{ '--text-width': `${textWidth}px` } as CSSProperties}>
      <TopBar />
      <SaveNotice />
      <aside className="sidebar" aria-label="Node types and files" tabIndex={-1} hidden={!sideShown || stage.wide}>
        <div className="pane-head">
          <Tabs panels={sidePanels} chosen={side} onChoose={setSide} />
        </div>
        <side.View />
      </aside>
      <main className="stage" tabIndex={-1}>
        <div className="pane-head">
          <Tabs panels={stagePanels} chosen={stage} onChoose={setStage} />
          <DrawnFile />
          <IconButton icon={PanelLeft} label="Left column" aria-expanded={sideShown && !stage.wide} disabled={stage.wide} onClick={() => showSide(!sideShown)} />
          <IconButton icon={PanelRight} label="Right column" aria-expanded={textShown} onClick={() => showText(!textShown)} />
        </div>
        <stage.View key={drawn} />
        <ProblemList />
      </main>
      <aside className="text-column" aria-label="Text and properties" tabIndex={-1} hidden={!textShown}>
        <Splitter width={textWidth} onChange={setTextWidth} />
        <EditorPane />
        <Inspector />
      </aside>
    </div>
  )
}

function Tabs({ panels, chosen, onChoose }: { panels: Panel[]; chosen: Panel; onChoose(panel: Panel): void }) {
  return (
    <div className="tabs spacer">
      {panels.map((panel) => (
        <button key={panel.title} aria-pressed={panel === chosen} onClick={() => onChoose(panel)}>
          {panel.title}
        </button>
      ))}
    </div>
  )
}

/** Moves the focus to the next or the previous column. */
function nextColumn(step: number) {
  const columns = [...document.querySelectorAll<HTMLElement>('.studio > :is(aside, main):not([hidden])')]
  const at = columns.findIndex((column) => column.contains(document.activeElement))
  columns.at((at + step) % columns.length)!.focus()
}

function useWindowEvents(session: Session) {
  useEffect(() => {
    const listening = new AbortController()
    const { signal } = listening
    const onKey = (event: KeyboardEvent) => {
      if (event.key === 'F6') {
        event.preventDefault()
        nextColumn(event.shiftKey ? -1 : 1)
      }
      if (!(event.ctrlKey || event.metaKey) || event.altKey) return
      const key = event.key.toLowerCase()
      // A text box keeps its own undo for what has not been committed yet.
      const inBox = event.composedPath().some((target) => target instanceof Element && target.matches('input:not([type=checkbox]), textarea'))
      if (key === 's') void Promise.allSettled([session.flush()]) // the top bar shows how it went
      else if (inBox) return
      else if (key === 'y' || (key === 'z' && event.shiftKey)) session.redo()
      else if (key === 'z') session.undo()
      else return
      event.preventDefault()
    }
    addEventListener('keydown', onKey, { signal })
    addEventListener('focus', () => session.analysis.refreshCatalog(), { signal })
    addEventListener('beforeunload', (event) => !session.saver.mayLeave && event.preventDefault(), { signal })
    return () => listening.abort()
  }, [session])
}
