import { SquareFunction } from 'lucide-react'
import { type KeyboardEvent, useState } from 'react'
import type { Address, Draft } from '../../generated/core'
import { useAnswer } from '../state/useAnswer'

type Props = { name: string; address: Address; exchange: boolean; onPick(source: Draft): void; onYAML(): void; onClose(): void }

/** It grows when the core answers, and is kept in view as it does. */
function enter(picker: HTMLElement | null) {
  if (!picker) return undefined
  picker.querySelector('input')?.focus()
  const observer = new ResizeObserver(() => picker.scrollIntoView({ block: 'nearest' }))
  observer.observe(picker)
  return () => observer.disconnect()
}

/** Lists the inputs, properties, attributes and functions whose type fits a setting. */
export function SourcePicker({ name, address, exchange, onPick, onYAML, onClose }: Props) {
  const [search, setSearch] = useState('')
  const sources = useAnswer('Sources', { address, search, exchange })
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
      <input className="input" aria-label="Search the sources" placeholder="Search inputs, properties, attributes and functions" value={search} onChange={({ target }) => setSearch(target.value)} />
      <div className="source-list">
        {sources?.found.map((source) => (
          <button key={source.value.text} onClick={finish(() => onPick(source.value))}>
            <span className="truncated spacer">{source.label}</span>
            <span className="faint">{source.kind}</span>
          </button>
        ))}
        {sources?.more && <p className="faint">There are more. Search to find them.</p>}
        {sources?.found.length === 0 && <p className="faint">Nothing to read of a fitting type{search && ' has that name'}.</p>}
      </div>
      {!!sources?.functions.length && (
        <div className="function-list" role="group" aria-label="Functions">
          {sources.functions.map((source) => (
            <button key={source.label} data-function={source.label} title={source.description} onClick={finish(() => onPick(source.value))}>
              <SquareFunction />
              <span>{source.label}</span>
            </button>
          ))}
        </div>
      )}
      <button className="muted" onClick={finish(onYAML)}>
        Write YAML instead…
      </button>
    </div>
  )
}
