import { CircleUserRound } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Link, Redirect, useLocation } from 'wouter'
import type { Role } from '../generated/wire'
import { standalone } from '../api/standalone'
import { Menu } from '../ui/Menu'
import { report } from '../ui/Toasts'
import { signOut, useAccount } from './session'

/** Within is the start of the addresses that belong to a tab, where that is not its own. */
type Tab = { label: string; href: string; role: Role; within?: string }

const tabs: Tab[] = [
  { label: 'Projects', href: '/', role: 'designer', within: '/projects' },
  { label: 'Deployments', href: '/deployments', role: 'designer' },
  { label: 'Catalog', href: '/catalog', role: 'user' },
  { label: 'My services', href: '/services', role: 'user' },
  { label: 'Inventory', href: '/inventory', role: 'designer' },
  { label: 'Environments', href: '/environments', role: 'designer' },
  { label: 'Administration', href: '/admin/users', role: 'administrator', within: '/admin' },
]

const holds = ({ href, within = href }: Tab, location: string) => location === href || location.startsWith(within)

/** Sends someone from a page that is not for their role to the first that is, before its code is loaded. */
export function ByRole({ children }: { children: ReactNode }) {
  const [location] = useLocation()
  const { is } = useAccount()
  const isBarred = tabs.some((tab) => holds(tab, location) && !is(tab.role))
  return isBarred ? <Redirect to={tabs.find(({ role }) => is(role))!.href} replace /> : children
}

export function Navigation() {
  const [location] = useLocation()
  const { is } = useAccount()
  return (
    <nav className="tabs main-tabs" aria-label="Main">
      {(standalone ? tabs.slice(0, 1) : tabs.filter(({ role }) => is(role))).map((tab) => (
        <Link key={tab.href} href={tab.href} aria-current={holds(tab, location)}>
          {tab.label}
        </Link>
      ))}
    </nav>
  )
}

export function AccountButton() {
  const { user } = useAccount()
  const [, navigate] = useLocation()
  const [at, setAt] = useState<{ x: number; y: number }>()
  if (standalone) return null
  const commands = [
    { label: 'Your account', run: () => navigate('/account') },
    { label: 'Sign out', run: () => void signOut().catch(report) },
  ]
  return (
    <>
      <button
        className="button quiet account-button"
        aria-haspopup="menu"
        onClick={({ currentTarget }) => {
          const { left, bottom } = currentTarget.getBoundingClientRect()
          setAt({ x: left, y: bottom + 4 })
        }}
      >
        <CircleUserRound /> <span>{user.name}</span>
      </button>
      {at && <Menu at={at} commands={commands} onClose={() => setAt(undefined)} />}
    </>
  )
}
