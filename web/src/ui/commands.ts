import type { LucideIcon } from 'lucide-react'
import { type RefObject, useEffect, useEffectEvent } from 'react'

/** Something that can be done from a menu, from a list of commands, or by keys such as "Mod+C". */
export type Command = { label: string; icon?: LucideIcon; keys?: string[]; disabled?: boolean; run(): unknown }

export const keyLabel = (keys: string) => keys.replace('Mod+', navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+')

/** Tells whether a key press or a paste is for an element: the focus is in it, around it, or on the palette, which adds to it. */
export function meantFor(element: Element | null, { target }: Event): boolean {
  if (!element || !(target instanceof Element) || target.closest('input, textarea, select, dialog, [role=menu]')) return false
  return target.contains(element) || element.contains(target) || target.matches('.palette-entry')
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
