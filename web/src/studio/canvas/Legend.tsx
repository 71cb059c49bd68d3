import { Group, ScrollText } from 'lucide-react'
import { useState } from 'react'
import type { Collection } from '../../generated/core'
import { plural } from '../../ui/format'
import { Picker } from '../../ui/Picker'
import { Line } from './LinkView'
import { type Look, typeLabel } from './looks'
import type { View } from './scene'

type Props = { nests: boolean; view: View; onView(view: View): void; looks: Map<string, Look> }

/** Names the looks of the lines. Each is a button that shows its relationships alone. */
export function Legend({ nests, view, onView, looks }: Props) {
  return (
    <div className="legend" role="group" aria-label="Views">
      <button hidden={looks.size === 0} aria-pressed={view === 'nested'} onClick={() => onView('nested')}>
        {nests ? 'Nested' : 'All'}
      </button>
      {(nests || view === 'flat') && (
        <button aria-pressed={view === 'flat'} title="Draw hosting as lines too" onClick={() => onView('flat')}>
          Flat
        </button>
      )}
      {looks.size > 0 && <span className="divider" />}
      {[...looks].map(([type, look]) => {
        const alone = typeof view !== 'string' && view.only === type
        return (
          <button key={type} aria-pressed={alone} title={`Show only ${typeLabel(type)}`} onClick={() => onView(alone ? 'nested' : { only: type })}>
            <svg width="18" height="12" aria-hidden>
              <Line look={look} path="M0 6H10" tip="translate(18 6)" />
            </svg>
            {typeLabel(type)}
          </button>
        )
      })}
    </div>
  )
}

/** Counts the groups and the policies. Choosing one from their list selects its nodes. */
export function Collections({ collections, onPick }: { collections: Collection[]; onPick(cards: string[]): void }) {
  const [listing, setListing] = useState(false)
  const policies = collections.filter(({ policy }) => policy).length
  const groups = collections.length - policies
  const choices = collections.map(({ name, type, policy, cards }) => ({
    label: name,
    detail: `${policy ? 'Policy' : 'Group'} · ${type} · ${plural(cards.length, 'node')}`,
    icon: policy ? ScrollText : Group,
    run: () => onPick(cards),
  }))
  return (
    <>
      <button className="button quiet collections" title="Groups and policies" onClick={() => setListing(true)}>
        {groups > 0 && <Group aria-label="Groups" />} {groups || ''} {policies > 0 && <ScrollText aria-label="Policies" />} {policies || ''}
      </button>
      {listing && <Picker title="Select the nodes of a group or policy" choices={choices} onClose={() => setListing(false)} />}
    </>
  )
}
