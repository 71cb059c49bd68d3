import { type ReactNode, type SubmitEvent, useCallback } from 'react'
import { getDeploymentForm } from '../api/catalog'
import type { GivenInputs, InputForm } from '../generated/wire'
import { Dialog } from '../ui/Dialog'
import { plural } from '../ui/format'
import { Loaded } from '../ui/Loaded'
import { Notice } from '../ui/Notice'
import { useAction } from '../ui/useAction'
import { useLoad } from '../ui/useLoad'
import { Fields } from './Fields'
import { PlainRefusal } from './PlainRefusal'
import { useAnswers } from './useAnswers'

type Props = {
  title: string
  action: string
  deployment: string
  /** Asks for the inputs of a workflow, or for those of the project's latest design, in place of the deployment's own. */
  workflow?: string
  latest?: boolean
  onSubmit(inputs: GivenInputs): Promise<unknown>
  onClose(): void
  /** Stands above the fields. */
  children?: ReactNode
}

/** One of a deployment's forms in a dialog, which stays open to say why if what it asks for is refused. */
export function FormDialog({ title, deployment, workflow, latest, children, ...rest }: Props) {
  const load = useLoad(useCallback(async () => ({ latest, form: await getDeploymentForm(deployment, { workflow, latest: latest ? 'true' : undefined }) }), [deployment, workflow, latest]))
  const current = load.value?.latest === latest ? load : { ...load, value: undefined }
  return (
    <Dialog title={title} onClose={rest.onClose}>
      <div className="stack">
        {children}
        <Loaded load={current}>{({ form }) => <Body form={form} workflow={workflow} {...rest} />}</Loaded>
      </div>
    </Dialog>
  )
}

function Body({ form, workflow, action, onSubmit, onClose }: Pick<Props, 'workflow' | 'action' | 'onSubmit' | 'onClose'> & { form: InputForm }) {
  const answers = useAnswers(form, { workflow })
  const { run, busy, error } = useAction()
  const submit = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault()
    const element = event.currentTarget
    run(() => answers.submit(element, (inputs) => onSubmit(inputs).then(onClose)))
  }
  return (
    <form className="stack roomy" noValidate onSubmit={submit}>
      {form.mistakes > 0 && <Notice tone="error">The design has {plural(form.mistakes, 'mistake')} that must be corrected first.</Notice>}
      <Fields answers={answers} />
      <PlainRefusal error={error ?? answers.failure} />
      <div className="actions">
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
        <button className="button primary" disabled={busy || form.mistakes > 0}>
          {action}
        </button>
      </div>
    </form>
  )
}
