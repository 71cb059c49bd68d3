import { Unlink } from 'lucide-react'
import { useId } from 'react'
import { useShallow } from 'zustand/shallow'
import type { Card, Port } from '../generated/core'
import { IconButton } from '../ui/IconButton'
import { useSession, useStudio } from './state/context'
import { perform } from './state/edits'
import { useAnswer } from './state/useAnswer'

/** Connects and disconnects without the mouse. */
export function Requirements({ card }: { card: Card }) {
  if (card.ports.length === 0) return null
  return (
    <section>
      <h3 className="list-title">Requirements</h3>
      {card.ports.map((port) => (
        <Requirement key={port.name} node={card.name} port={port} />
      ))}
    </section>
  )
}

function Requirement({ node, port }: { node: string; port: Port }) {
  const id = useId()
  const session = useSession()
  const requirement = port.name
  const links = useStudio(useShallow((state) => state.canvas!.links.filter((link) => link.source === node && link.requirement === requirement)))
  const legal = useAnswer('Targets', { node, requirement })?.candidates.filter(({ refusal }) => !refusal) ?? []
  return (
    <div className="setting" data-requirement={requirement}>
      <label htmlFor={id} className={links.length > 0 ? 'assigned' : undefined} title={port.wants}>
        {requirement}
      </label>
      <div className="collection">
        {links.map((link) => (
          <div key={link.id} className="connection">
            <span className="truncated spacer">{link.target}</span>
            {link.matched ? (
              <span className="tag">matched</span>
            ) : (
              <IconButton icon={Unlink} label={`Disconnect ${link.target}`} onClick={() => perform(session, { remove: { nodes: [], links: [link.id] } })} />
            )}
          </div>
        ))}
        <select
          id={id}
          className="input unset"
          value=""
          disabled={legal.length === 0}
          hidden={legal.length === 0 && links.length > 0}
          onChange={({ target }) => perform(session, { connect: { node, requirement, target: target.value } })}
        >
          <option value="">{legal.length > 0 ? 'Connect to…' : 'No node fits'}</option>
          {legal.map((candidate) => (
            <option key={candidate.node} value={candidate.node}>
              {candidate.node}
            </option>
          ))}
        </select>
      </div>
    </div>
  )
}
