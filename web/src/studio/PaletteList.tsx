import { useReactFlow } from '@xyflow/react'
import { ChevronRight, Search, SearchX, Shapes } from 'lucide-react'
import { memo, useState } from 'react'
import type { PaletteType } from '../generated/core'
import { Empty } from '../ui/Empty'
import { CategoryGlyph } from './CategoryGlyph'
import { dragFormat, freePointInView } from './canvas/dropping'
import { useSession } from './state/context'
import { perform } from './state/edits'
import { useAnswer } from './state/useAnswer'

export function PaletteList() {
  const palette = useAnswer('Palette', {})
  const [query, setQuery] = useState('')
  const words = query.toLowerCase().split(/\s+/)
  const matches = ({ name, description }: PaletteType) => words.every((word) => `${name} ${description}`.toLowerCase().includes(word))
  const sections = palette?.sections.map(({ title, types }) => ({ title, types: types.filter(matches) })).filter(({ types }) => types.length > 0)
  return (
    <>
      <label className="palette-search">
        <Search />
        <input className="input" type="search" aria-label="Search node types" placeholder="Search" value={query} onChange={({ target }) => setQuery(target.value)} />
      </label>
      <div className="scroller">
        {sections?.map(({ title, types }) => (
          // A search opens the sections again.
          <details key={`${title} ${query !== ''}`} className="palette-section" open>
            <summary className="list-title" title={title}>
              <ChevronRight />
              <span className="truncated">{title.split('/').at(-1)}</span>
            </summary>
            {types.map((type) => (
              <Entry key={type.name} {...type} />
            ))}
          </details>
        ))}
        {sections?.length === 0 &&
          (query ? (
            <Empty icon={SearchX} title="No type matches" />
          ) : (
            <Empty icon={Shapes} title="No node types yet">
              Import a profile, or add a node type, under “Inputs, outputs, policies and types” on the right.
            </Empty>
          ))}
      </div>
    </>
  )
}

const Entry = memo(function Entry({ name, label, description, category, icon }: PaletteType) {
  const session = useSession()
  const flow = useReactFlow()
  return (
    <button
      className="palette-entry"
      draggable
      data-type={name}
      title={`${name}\n\n${description}`.trim()}
      onDragStart={({ dataTransfer }) => dataTransfer.setData(dragFormat, name)}
      onClick={() => perform(session, { add: { type: name } }, freePointInView(flow))}
    >
      <CategoryGlyph category={category} icon={icon} small />
      <span className="palette-label truncated">{label}</span>
      {description && <span className="palette-description two-lines">{description}</span>}
    </button>
  )
})
