import { ChevronRight, Search } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react'
import { type Command, keyLabel } from './commands'
import './menus.css'

export type Choice = Command & { detail?: string; glyph?: ReactNode }

const shownAtMost = 60
const steps: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 }

const reveal = (option: HTMLElement | null) => option?.scrollIntoView({ block: 'nearest' })

/** The choices that hold every word of a query. One of just that name comes first, then those that start with it. */
function matching(choices: Choice[], query: string): Choice[] {
  const wanted = query.trim().toLowerCase()
  const words = wanted.split(/\s+/)
  const rank = ({ label }: Choice) => Number(label.toLowerCase() === wanted) + Number(label.toLowerCase().startsWith(wanted))
  return choices.filter(({ label, detail = '' }) => words.every((word) => `${label} ${detail}`.toLowerCase().includes(word))).sort((a, b) => rank(b) - rank(a))
}

/** A list to choose from by typing. */
export function Picker({ title, choices, nothing = 'Nothing matches', onClose }: { title: string; choices: Choice[]; nothing?: string; onClose(): void }) {
  const id = useId()
  const dialog = useRef<HTMLDialogElement>(null)
  const [{ query, active }, setState] = useState({ query: '', active: 0 })
  useEffect(() => dialog.current!.showModal(), [])
  const found = matching(choices, query)
  const shown = found.slice(0, shownAtMost)

  const choose = (choice: Choice | undefined) => {
    if (!choice || choice.disabled) return
    dialog.current!.close()
    choice.run()
  }
  const onKeyDown = (event: KeyboardEvent) => {
    const step = steps[event.key]
    if (event.key === 'Enter') choose(shown[active])
    else if (step && shown.length > 0) setState({ query, active: (active + step + shown.length) % shown.length })
    else return
    event.preventDefault()
  }
  return (
    <dialog ref={dialog} className="menu picker" aria-label={title} closedby="any" onClose={onClose}>
      <label className="picker-head">
        <Search />
        <input
          role="combobox"
          aria-label={title}
          aria-expanded={shown.length > 0}
          aria-controls={id}
          aria-activedescendant={shown[active] && `${id}-${active}`}
          placeholder={title}
          value={query}
          onChange={({ target }) => setState({ query: target.value, active: 0 })}
          onKeyDown={onKeyDown}
        />
      </label>
      <div id={id} role="listbox" aria-label={title} hidden={shown.length === 0}>
        {shown.map((choice, index) => {
          const Icon = choice.icon ?? ChevronRight
          const current = index === active
          return (
            <button key={index} ref={current ? reveal : undefined} id={`${id}-${index}`} role="option" className="choice" tabIndex={-1} aria-selected={current} aria-disabled={choice.disabled} onClick={() => choose(choice)}>
              {choice.glyph ?? <Icon />}
              <span className="truncated choice-label">{choice.label}</span>
              <span className="truncated muted spacer" title={choice.detail}>
                {choice.detail}
              </span>
              {choice.keys && <kbd>{keyLabel(choice.keys[0]!)}</kbd>}
            </button>
          )
        })}
      </div>
      {found.length === 0 && <p className="picker-note">{nothing}</p>}
      {found.length > shown.length && <p className="picker-note">{found.length - shown.length} more. Type to narrow them down.</p>}
    </dialog>
  )
}
