import { ArrowRight, LoaderCircle } from 'lucide-react'
import { type ReactNode, type SubmitEvent, useEffect, useState } from 'react'
import type { DeploymentPlan, GivenInputs } from '../generated/wire'
import type { Command } from '../ui/commands'
import { useAction } from '../ui/useAction'
import { PlainRefusal } from './PlainRefusal'
import type { Answers, Line } from './useAnswers'
import { ValuesMenu } from './ValuesMenu'

type Props = {
  answers: Answers
  /** Names the file of values. */
  name: string
  /** The words of the last stage, and of the button that leads to the review. */
  finish: string
  proceed: string
  downloads?: Command[]
  /** Whether the fields offer a choice of environment. */
  hasEnvironments: boolean
  makePlan(inputs: GivenInputs): Promise<DeploymentPlan>
  review(plan: DeploymentPlan, lines: Line[], back: () => void): ReactNode
  /** The fields. */
  children: ReactNode
}

/** A form, and then the review of what it would do. */
export function OrderFlow({ answers, name, finish, proceed, downloads, hasEnvironments, makePlan, review, children }: Props) {
  const [planned, setPlanned] = useState<{ plan: DeploymentPlan; lines: Line[] }>()
  const { run, busy, error } = useAction()
  useEffect(() => void scrollTo(0, 0), [planned])
  const submit = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault()
    const element = event.currentTarget
    run(() => answers.submit(element, async (inputs, lines) => setPlanned({ plan: await makePlan(inputs), lines })))
  }
  return (
    <>
      <div className="flow-head">
        <ol className="stages" aria-label="Stages">
          <li aria-current={!planned && 'step'}>Fill in</li>
          <li aria-current={planned && 'step'}>Review</li>
          <li>{finish}</li>
        </ol>
        {!planned && answers.form.fields.length > 0 && <ValuesMenu answers={answers} name={name} more={downloads} />}
      </div>
      {/* The form stays mounted, so that going back finds it as it was left. */}
      <form className="panel order-form" hidden={planned !== undefined} noValidate onSubmit={submit}>
        {children}
        <footer className="stack">
          <PlainRefusal error={error ?? answers.failure} hasEnvironments={hasEnvironments} />
          <div className="actions">
            <span className="muted spacer">You see a summary before anything happens.</span>
            <button className="button primary" disabled={busy}>
              {proceed} {busy ? <LoaderCircle className="spin" /> : <ArrowRight />}
            </button>
          </div>
        </footer>
      </form>
      {planned && <div className="panel padded">{review(planned.plan, planned.lines, () => setPlanned(undefined))}</div>}
    </>
  )
}
