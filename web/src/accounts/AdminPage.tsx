import { Link, Redirect } from 'wouter'
import { Heading, Page } from './Page'
import { AuditLog } from './AuditLog'
import { TeamList } from './TeamList'
import { Users } from './Users'

const parts = [
  { name: 'users', title: 'Users', note: 'Who can sign in, what they may do, and in which teams.', Part: Users },
  { name: 'teams', title: 'Teams', note: 'A team owns projects, deployments and inventory. Only its members see them.', Part: TeamList },
  { name: 'audit', title: 'Audit log', note: 'Every sign-in, change and refusal, the newest first.', Part: AuditLog },
]

export default function AdminPage({ part }: { part: string }) {
  const shown = parts.find(({ name }) => name === part)
  if (!shown) return <Redirect to="/admin/users" replace />
  return (
    <Page title={shown.title}>
      <Heading title={shown.title} note={shown.note}>
        <nav className="tabs" aria-label="Administration">
          {parts.map(({ name, title }) => (
            <Link key={name} href={`/admin/${name}`} aria-current={name === part}>
              {title}
            </Link>
          ))}
        </nav>
      </Heading>
      <shown.Part />
    </Page>
  )
}
