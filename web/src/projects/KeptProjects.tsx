import { Workflow } from 'lucide-react'
import { Link } from 'wouter'
import { keptProjects } from '../project/copies'
import { useLoad } from '../ui/useLoad'

/** Lists the projects that can be opened while the server is down. */
export function KeptProjects() {
  const { value: projects = [] } = useLoad(keptProjects)
  if (projects.length === 0) return null
  return (
    <section>
      <h2>Kept in this browser</h2>
      <ul className="panel rows">
        {projects.map(({ id, name }) => (
          <li key={id}>
            <span className="glyph">
              <Workflow />
            </span>
            <Link className="row-link" href={`/projects/${id}`}>
              {name}
            </Link>
          </li>
        ))}
      </ul>
    </section>
  )
}
