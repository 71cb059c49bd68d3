import { RotateCcw, Trash2, X } from 'lucide-react'
import { useEffect, useEffectEvent, useId, useState } from 'react'
import { FieldControl } from '../fields/FieldControl'
import type { Card, Draft, Setting } from '../generated/core'
import { capitalized, messageOf } from '../ui/format'
import { IconButton } from '../ui/IconButton'
import { report } from '../ui/Toasts'
import { CategoryGlyph } from './CategoryGlyph'
import { Requirements } from './Requirements'
import { useSession, useStudio } from './state/context'
import { attempt, perform, select } from './state/edits'
import { useAnswer } from './state/useAnswer'

export function Inspector() {
  const card = useStudio(({ selection: { nodes }, canvas }) => (nodes.length === 1 ? canvas?.cards.find(({ name }) => name === nodes[0]) : undefined))
  return card ? <NodeInspector key={card.name} card={card} /> : null
}

function NodeInspector({ card }: { card: Card }) {
  const session = useSession()
  const broken = useStudio((state) => state.broken)
  const inspection = useAnswer('Inspect', { node: card.name })
  return (
    <section className="inspector" aria-label={`Properties of ${card.name}`}>
      <div className="pane-head">
        <CategoryGlyph category={card.category} small />
        <h2 className="truncated">{card.name}</h2>
        <span className="faint truncated spacer">{card.type}</span>
        <IconButton icon={Trash2} label={`Delete ${card.name}`} onClick={() => perform(session, { remove: { nodes: [card.name], links: [] } })} />
        <IconButton icon={X} label="Close the inspector" onClick={() => select(session, { nodes: [], links: [] })} />
      </div>
      <div className="scroller">
        {inspection && (
          <fieldset disabled={broken}>
            {inspection.description && <p className="inspector-note">{inspection.description}</p>}
            {inspection.groups.map(({ capability, settings }) => (
              <section key={capability ?? ''}>
                <h3 className="list-title">{capability ? `Capability ${capability}` : 'Properties'}</h3>
                {settings.map((setting) => (
                  <SettingRow
                    key={setting.field.name}
                    setting={setting}
                    onSet={(value) => attempt(session, { set: { node: card.name, capability, property: setting.field.name, value } })}
                  />
                ))}
              </section>
            ))}
            <Requirements card={card} />
          </fieldset>
        )}
      </div>
    </section>
  )
}

function SettingRow({ setting, onSet }: { setting: Setting; onSet(value: Draft | undefined): Promise<void> }) {
  const id = useId()
  const { field } = setting
  // What is being typed shows in place of the assigned value, until the text gives another.
  const assigned = JSON.stringify(setting.value)
  const [typed, setTyped] = useState<{ over: string; value?: Draft; settled: boolean; refusal?: string }>()
  if (typed?.settled && typed.over !== assigned) setTyped(undefined)
  const value = typed ? typed.value : setting.value

  const change = (draft: Draft | undefined, settled: boolean) => {
    const next = { over: assigned, value: draft, settled }
    setTyped(next)
    if (!settled || JSON.stringify(draft) === assigned) return
    onSet(draft).catch((error) => setTyped((now) => (now === next ? { ...next, refusal: messageOf(error) } : now)))
  }
  // Selecting another node removes the control without a blur.
  const finish = useEffectEvent(() => typed?.settled === false && onSet(typed.value).catch(report))
  useEffect(() => () => void finish(), [])

  const problem = typed?.refusal ?? setting.problem
  const errorId = problem && `${id}-error`
  return (
    <div className="setting" data-property={field.name}>
      <label htmlFor={id} className={setting.value ? 'assigned' : undefined} title={[field.type, field.description, ...(field.rules ?? [])].filter(Boolean).join('\n')}>
        {field.name}
        {field.required && !setting.value && <span className="tone-error" title="Required"> *</span>}
      </label>
      <FieldControl id={id} field={field} value={value} errorId={errorId} onChange={change} />
      {setting.value && <IconButton icon={RotateCcw} label={`Reset ${field.name}`} onClick={() => change(undefined, true)} />}
      {problem ? (
        <p className="field-error" id={errorId}>
          {capitalized(problem)}
        </p>
      ) : (
        field.description && <p className="field-help faint two-lines">{field.description}</p>
      )}
    </div>
  )
}
