import { type ComponentProps, lazy, type ReactNode, Suspense, useState } from 'react'

const StatusGraph = lazy(() => import('../studio/canvas/StatusGraph'))

/** A graph with a status for each node. Its code is loaded only when one is shown. */
export function Picture(props: ComponentProps<typeof StatusGraph>) {
  return (
    <div className="panel picture">
      <Suspense>
        <StatusGraph {...props} />
      </Suspense>
    </div>
  )
}

function bringIntoView(element: HTMLElement | null) {
  element?.scrollIntoView({ block: 'nearest' })
}

/** Makes its content only while it is open. */
export function Disclosure({ summary, children }: { summary: string; children: ReactNode }) {
  const [open, setOpen] = useState(false)
  return (
    <details className="disclosure" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {open && (
        <div ref={bringIntoView} className="stack">
          {children}
        </div>
      )}
    </details>
  )
}
