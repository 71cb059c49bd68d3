import { CircleAlert, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'

export function Notice({ tone, children }: { tone: 'error' | 'warning'; children: ReactNode }) {
  const Icon = tone === 'error' ? CircleAlert : TriangleAlert
  return (
    <div className={`notice tone-${tone}`} role="alert">
      <Icon />
      <div>{children}</div>
    </div>
  )
}
