import type { CSSProperties } from 'react'

/** A service's initial, in a colour that its name decides, so that it is known again at a glance. */
export function Emblem({ name, large }: { name: string; large?: boolean }) {
  const letters = [...name]
  // From green to purple: red and yellow would look like a warning.
  const hue = 140 + letters.reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)!) % 191, 0)
  return (
    <span className={large ? 'glyph category emblem large' : 'glyph category emblem'} style={{ '--hue': hue } as CSSProperties} aria-hidden>
      {letters[0]?.toUpperCase()}
    </span>
  )
}
