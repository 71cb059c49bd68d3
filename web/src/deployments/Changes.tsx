import { Play } from 'lucide-react'
import { useState } from 'react'
import { runWorkflow } from '../api/deployments'
import type { Deployment, InputNote, PlanRequest, WorkflowNote } from '../generated/wire'
import { Confirm } from '../ui/Dialog'
import { capitalized, valueText } from '../ui/format'
import { partName } from './words'

type Texts = Record<string, string>

type FieldsProps = { notes: InputNote[]; initial?: Record<string, unknown>; texts: Texts; onChange(texts: Texts): void }

/** Takes inputs as the command line does. Only those that are edited are sent. */
function InputFields({ notes, initial = {}, texts, onChange }: FieldsProps) {
  return notes.map(({ name, description, secret }) => {
    const given = Object.hasOwn(initial, name) ? valueText(initial[name]) : ''
    const props = {
      className: 'input',
      value: Object.hasOwn(texts, name) ? texts[name] : given,
      onChange: ({ target }: { target: { value: string } }) => onChange({ ...texts, [name]: target.value }),
    }
    return (
      <label key={name} className="field" data-input={name}>
        <span className="field-label">{capitalized(partName(name))}</span>
        {given.includes('\n') ? <textarea {...props} rows={4} /> : <input {...props} type={secret ? 'password' : 'text'} autoComplete="off" />}
        {description && <span className="field-help">{description}</span>}
      </label>
    )
  })
}

type ChangeProps = { deployment: Deployment; onSubmit(request: Partial<PlanRequest>): Promise<unknown>; onClose(): void }

export function ChangeDialog({ deployment: { name, project, inputs, inputNotes }, onSubmit, onClose }: ChangeProps) {
  const [inputTexts, setInputTexts] = useState<Texts>({})
  const [latest, setLatest] = useState(false)
  return (
    <Confirm title={`Change “${name}”`} action="Review the plan" onConfirm={() => onSubmit({ inputTexts, project: latest ? project : undefined })} onClose={onClose}>
      <p className="muted">What you do not edit stays as it is.</p>
      <InputFields notes={inputNotes} initial={inputs} texts={inputTexts} onChange={setInputTexts} />
      {project && (
        <label className="check">
          <input type="checkbox" checked={latest} onChange={({ target }) => setLatest(target.checked)} />
          Use the latest design of its project
        </label>
      )}
    </Confirm>
  )
}

export function Workflows({ deployment: { id, workflows }, onStarted }: { deployment: Deployment; onStarted(): void }) {
  const [chosen, setChosen] = useState<WorkflowNote>()
  const [inputTexts, setInputTexts] = useState<Texts>({})
  if (workflows.length === 0) return null
  const close = () => {
    setChosen(undefined)
    setInputTexts({})
  }
  return (
    <section>
      <h2>Workflows</h2>
      <ul className="panel rows" aria-label="Workflows">
        {workflows.map((workflow) => (
          <li key={workflow.name}>
            <strong>{capitalized(partName(workflow.name))}</strong>
            <span className="muted spacer">{workflow.description}</span>
            <button className="button" aria-label={`Run ${workflow.name}`} onClick={() => setChosen(workflow)}>
              <Play /> Run
            </button>
          </li>
        ))}
      </ul>
      {chosen && (
        <Confirm title={`Run “${chosen.name}”?`} action="Run" onConfirm={() => runWorkflow(id, { workflow: chosen.name, inputTexts }).then(onStarted)} onClose={close}>
          <InputFields notes={chosen.inputs} texts={inputTexts} onChange={setInputTexts} />
        </Confirm>
      )}
    </section>
  )
}
