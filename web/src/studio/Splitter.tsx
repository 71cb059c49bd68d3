const narrowest = 300
const roomForTheRest = 520
const keySteps: Record<string, number> = { ArrowLeft: 24, ArrowRight: -24 }

/** The left edge of the text column, which can be dragged. */
export function Splitter({ width, onChange }: { width: number; onChange(width: number): void }) {
  const widest = Math.max(narrowest, innerWidth - roomForTheRest)
  const resize = (to: number) => onChange(Math.max(narrowest, Math.min(to, widest)))
  return (
    <div
      className="splitter"
      role="slider"
      tabIndex={0}
      aria-label="Width of the text"
      aria-valuenow={width}
      aria-valuemin={narrowest}
      aria-valuemax={widest}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && resize(innerWidth - event.clientX)}
      onKeyDown={(event) => resize(width + (keySteps[event.key] ?? 0))}
    />
  )
}
