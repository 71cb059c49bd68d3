import type { LucideIcon } from 'lucide-react'

/** Something that can be done from a menu, from a list of commands, or by keys such as "Mod+C". */
export type Command = { label: string; icon?: LucideIcon; keys?: string[]; disabled?: boolean; run(): unknown }

export const keyLabel = (keys: string) => keys.replace('Mod+', navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+')
