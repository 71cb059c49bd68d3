import { Play } from 'lucide-react'
import { useState } from 'react'
import { runWorkflow } from '../api/deployments'
import type { Deployment, GivenInputs, PlanRequest, WorkflowNote } from '../generated/wire'
import { FormDialog } from '../order/FormDialog'
import { capitalized } from '../ui/format'
import { partName } from './words'

type ChangeProps = { deployment: Deployment; onSubmit(request: Partial<PlanRequest>): Promise<unknown>; onClose(): void }

export function ChangeDialog({ deployment: { id, name, project }, onSubmit, onClose }: ChangeProps) {
  const [latest, setLatest] = useState(false)
  const submit = (inputs: GivenInputs) => onSubmit({ ...inputs, project: latest ? project : undefined })
  return (
    <FormDialog title={`Change “${name}”`} action="Review the plan" deployment={id} latest={latest} onSubmit={submit} onClose={onClose}>
      <p className="muted">What you do not edit stays as it is.</p>
      {project && (
        <label className="check">
          <input type="checkbox" checked={latest} onChange={({ target }) => setLatest(target.checked)} />
          Use the latest design of its project
        </label>
      )}
    </FormDialog>
  )
}

export function Workflows({ deployment: { id, workflows }, onStarted }: { deployment: Deployment; onStarted(): void }) {
  const [chosen, setChosen] = useState<WorkflowNote>()
  if (workflows.length === 0) return null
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
        <FormDialog
          title={`Run “${chosen.name}”?`}
          action="Run"
          deployment={id}
          workflow={chosen.name}
          onSubmit={(inputs) => runWorkflow(id, { ...inputs, workflow: chosen.name }).then(onStarted)}
          onClose={() => setChosen(undefined)}
        />
      )}
    </section>
  )
}
