import { type RefObject, useEffect, useEffectEvent } from 'react'
import type { Command } from '../../ui/commands'

/**
 * Tells whether a key press or a paste is for a canvas. It is if the focus is in it. In the studio it also is if
 * the focus is on the palette or on nothing in particular, unless text is selected.
 */
export function meantFor(canvas: Element | null, { target }: Event): boolean {
  if (!canvas || !(target instanceof Element) || target.closest('input, textarea, select, dialog')) return false
  if (canvas.contains(target)) return true
  if (document.querySelector('dialog:modal')) return false // its button loses the focus while it is disabled
  return canvas.closest('.studio') !== null && (target.matches('.palette-entry') || (target.contains(canvas) && !getSelection()?.toString()))
}

export function useShortcuts(element: RefObject<Element | null>, commands: Command[]) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.altKey || !meantFor(element.current, event)) return
    const pressed = (event.ctrlKey || event.metaKey ? 'Mod+' : '') + (event.key.length === 1 ? event.key.toUpperCase() : event.key)
    const command = commands.find(({ keys, disabled }) => !disabled && keys?.includes(pressed))
    if (!command) return
    event.preventDefault()
    command.run()
  })
  useEffect(() => {
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [])
}
