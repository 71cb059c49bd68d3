import { type KeyboardEvent, useLayoutEffect, useRef } from 'react'
import { type Command, keyLabel } from './commands'
import './menus.css'

const steps: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 }

/** A menu at a point of the screen. It is a modal dialog, so that Escape closes it and the focus goes back. */
export function Menu({ at, commands, onClose }: { at: { x: number; y: number }; commands: Command[]; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const menu = dialog.current!
    menu.showModal()
    menu.querySelector<HTMLElement>('button:enabled')?.focus()
    menu.style.left = `${Math.min(at.x, innerWidth - menu.offsetWidth - 8)}px`
    menu.style.top = `${Math.min(at.y, innerHeight - menu.offsetHeight - 8)}px`
  }, [at])

  const onKeyDown = ({ key, currentTarget }: KeyboardEvent) => {
    const items = [...currentTarget.querySelectorAll<HTMLElement>('button:enabled')]
    if (steps[key]) items.at((items.indexOf(document.activeElement as HTMLElement) + steps[key]) % items.length)?.focus()
  }
  const choose = (command: Command) => {
    dialog.current!.close()
    command.run()
  }
  return (
    <dialog ref={dialog} className="menu" aria-label="Commands" closedby="any" onClose={onClose}>
      <div role="menu" tabIndex={-1} onKeyDown={onKeyDown}>
        {commands.map((command) => (
          <button key={command.label} role="menuitem" className="choice" disabled={command.disabled} onClick={() => choose(command)}>
            <span className="spacer">{command.label}</span>
            {command.keys && <kbd>{keyLabel(command.keys[0]!)}</kbd>}
          </button>
        ))}
      </div>
    </dialog>
  )
}
