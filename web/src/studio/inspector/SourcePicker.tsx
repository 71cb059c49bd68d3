import { type KeyboardEvent, useState } from 'react'
import type { Address, Draft } from '../../generated/core'
import { useAnswer } from '../state/useAnswer'

type Props = { name: string; address: Address; item: boolean; onPick(source: Draft): void; onFormula(): void; onClose(): void }

function enter(picker: HTMLElement | null) {
  picker?.querySelector('input')?.focus()
  picker?.scrollIntoView({ block: 'nearest' })
}

/** Lists the inputs, properties and attributes whose type fits a setting. */
export function SourcePicker({ name, address, item, onPick, onFormula, onClose }: Props) {
  const [search, setSearch] = useState('')
  const sources = useAnswer('Sources', { address, search, item })
  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button')]
    const at = stops.indexOf(event.target as HTMLElement)
    if (event.key === 'Escape') onClose()
    else if (event.key === 'ArrowDown' || (event.key === 'Enter' && at === 0)) stops[at + 1]?.focus()
    else if (event.key === 'ArrowUp') stops[at - 1]?.focus()
    else return
    event.preventDefault()
  }
  const finish = (action: () => void) => () => {
    action()
    onClose()
  }
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the keys come from its controls
    <div className="sources" role="group" aria-label={`Sources for ${name}`} ref={enter} onKeyDown={onKeyDown}>
      <input className="input" aria-label="Search the sources" placeholder="Search inputs, properties and attributes" value={search} onChange={({ target }) => setSearch(target.value)} />
      <div className="source-list">
        {sources?.found.map((source) => (
          <button key={source.value.text} onClick={finish(() => onPick(source.value))}>
            <span className="truncated spacer">{source.label}</span>
            <span className="faint">{source.kind}</span>
          </button>
        ))}
        {sources?.found.length === 0 && <p className="faint">Nothing of a fitting type{search && ' has that name'}.</p>}
        {sources?.more && <p className="faint">There are more. Search to find them.</p>}
      </div>
      <button className="muted" onClick={finish(onFormula)}>
        Write a function instead…
      </button>
    </div>
  )
}
