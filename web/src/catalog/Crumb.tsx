import { ChevronLeft } from 'lucide-react'
import { Link } from 'wouter'

/** Leads back to the page that this one belongs to. */
export function Crumb({ href, children }: { href: string; children: string }) {
  return (
    <Link className="back" href={href}>
      <ChevronLeft /> <span className="truncated">{children}</span>
    </Link>
  )
}
