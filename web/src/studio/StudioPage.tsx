import { ReactFlowProvider } from '@xyflow/react'
import { type CSSProperties, useEffect, useState } from 'react'
import { Failure, Loading } from '../ui/Loaded'
import { Page } from '../ui/Page'
import { useOwned } from '../ui/useOwned'
import { EditorPane } from './editor/EditorPane'
import { Inspector } from './Inspector'
import { type Panel, sidePanels, stagePanels } from './panels'
import { ProblemList } from './ProblemList'
import { SaveNotice } from './SaveStatus'
import { Splitter } from './Splitter'
import { SessionContext } from './state/context'
import { openSession } from './state/open'
import type { Session } from './state/Session'
import { TopBar } from './TopBar'
import './studio.css'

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
  const [textWidth, setTextWidth] = useState(() => Math.min(Math.round(innerWidth * 0.33), 640))
  useWindowEvents(session)
  return (
    <div className="studio" style={{ '--text-width': `${textWidth}px` } as CSSProperties}>
      <TopBar />
      <SaveNotice />
      <aside className="sidebar" aria-label="Node types and files">
        <Tabs panels={sidePanels} />
      </aside>
      <main className="stage">
        <Tabs panels={stagePanels} />
        <ProblemList />
      </main>
      <aside className="text-column" aria-label="Text and properties">
        <Splitter width={textWidth} onChange={setTextWidth} />
        <EditorPane />
        <Inspector />
      </aside>
    </div>
  )
}

function Tabs({ panels }: { panels: Panel[] }) {
  const [chosen, choose] = useState(panels[0]!)
  return (
    <>
      <div className="tabs pane-head">
        {panels.map((panel) => (
          <button key={panel.title} aria-pressed={panel === chosen} onClick={() => choose(panel)}>
            {panel.title}
          </button>
        ))}
      </div>
      <chosen.View />
    </>
  )
}

function useWindowEvents(session: Session) {
  useEffect(() => {
    const listening = new AbortController()
    const { signal } = listening
    const onKey = (event: KeyboardEvent) => {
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
    addEventListener('beforeunload', (event) => session.state.saving.status !== 'saved' && event.preventDefault(), { signal })
    return () => listening.abort()
  }, [session])
}
