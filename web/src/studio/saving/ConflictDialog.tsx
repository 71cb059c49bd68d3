import { useMemo, useState } from 'react'
import type { ProjectFile } from '../../project/files'
import { Dialog } from '../../ui/Dialog'
import { fileSize } from '../../ui/format'
import { useSession, useStudio } from '../state/context'
import { type Choice, type Conflict, merge } from '../state/merge'
import type { Rival } from '../state/Saver'

const labels: Record<Choice, string> = { mine: 'Keep mine', theirs: 'Take theirs', both: 'Keep both' }

export function ConflictDialog({ rival, onClose }: { rival: Rival; onClose(): void }) {
  const session = useSession()
  const mine = useStudio((state) => state.source)
  const conflicts = useMemo(() => merge(rival.base, mine, rival.source).conflicts, [rival, mine])
  // Undo works behind the dialog too, and choices are for the conflicts that were shown.
  const [chosen, setChosen] = useState({ conflicts, choices: {} as Record<number, Choice> })
  const choices = chosen.conflicts === conflicts ? chosen.choices : {}
  const settle = () => {
    session.saver.settle((index) => choices[index]!)
    onClose()
  }
  return (
    <Dialog title="Choose which changes to keep" onClose={onClose}>
      <div className="stack wide">
        <p className="muted">{conflicts.length > 0 ? 'All other changes are merged. Undo brings back what you drop of yours.' : 'Your latest edits have ended the conflict.'}</p>
        <div className="conflicts stack">
          {conflicts.map((conflict, index) => (
            <Sides key={index} conflict={conflict} name={`conflict-${index}`} choice={choices[index]} onChoose={(choice) => setChosen({ conflicts, choices: { ...choices, [index]: choice } })} />
          ))}
        </div>
        <div className="actions">
          <button className="button" onClick={onClose}>
            Later
          </button>
          <button className="button primary" disabled={conflicts.some((_, index) => !choices[index])} onClick={settle}>
            Merge and save
          </button>
        </div>
      </div>
    </Dialog>
  )
}

const whole = (file?: ProjectFile) => (!file ? 'The file is deleted.' : file.text === undefined ? `A binary file of ${fileSize(file.size)}.` : 'The file is changed.')

type SidesProps = { conflict: Conflict; name: string; choice?: Choice; onChoose(choice: Choice): void }

function Sides({ conflict, name, choice, onChoose }: SidesProps) {
  const side = (which: 'mine' | 'theirs') => (
    <div className="side" data-side={which} data-dropped={choice !== undefined && choice !== which && choice !== 'both'}>
      <h3>{which === 'mine' ? 'Mine' : 'Theirs'}</h3>
      {conflict.lines ? (
        <pre>
          <span className="faint">{conflict.lines.lead}</span>
          <mark>{conflict.lines[which] || '(deleted)'}</mark>
        </pre>
      ) : (
        <p>{whole(conflict[which])}</p>
      )}
    </div>
  )
  return (
    <fieldset className="conflict">
      <legend>
        {conflict.path} {conflict.lines && <span className="faint">near line {conflict.lines.line}</span>}
      </legend>
      {side('mine')}
      {side('theirs')}
      <div className="choices">
        {(Object.keys(labels) as Choice[]).map((option) => (
          <label key={option}>
            <input type="radio" name={name} checked={choice === option} onChange={() => onChoose(option)} /> {labels[option]}
          </label>
        ))}
      </div>
    </fieldset>
  )
}
