import type { LucideIcon } from 'lucide-react'
import { type ComponentProps, memo } from 'react'

/** An icon is slow to render, and a button's other properties are seldom the same twice. */
const Glyph = memo(({ icon: Icon }: { icon: LucideIcon }) => <Icon />)

export function IconButton({ icon, label, ...rest }: { icon: LucideIcon; label: string } & ComponentProps<'button'>) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...rest}>
      <Glyph icon={icon} />
    </button>
  )
}
