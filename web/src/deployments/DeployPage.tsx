import { Download, Wrench } from 'lucide-react'
import { useCallback } from 'react'
import { Link, useLocation } from 'wouter'
import { getProjectForm } from '../api/catalog'
import { createPlan } from '../api/deployments'
import { csarAddress, getProject } from '../api/projects'
import { PlanReview } from './PlanReview'
import type { InputForm, Project } from '../generated/wire'
import { Empty } from '../ui/Empty'
import { plural } from '../ui/format'
import { Loaded } from '../ui/Loaded'
import { Heading, Page } from '../accounts/Page'
import { useLoad } from '../ui/useLoad'
import { Fields } from '../order/Fields'
import { OrderFlow } from '../order/OrderFlow'
import { Placement, usePlace } from '../order/Placement'
import { useAnswers } from '../order/useAnswers'

async function loadOffer(id: string) {
  const project = await getProject(id)
  return { project, form: await getProjectForm(id, project.revision) }
}

/** Deploys a project as it stands, for its designer. */
export default function DeployPage({ id }: { id: string }) {
  const load = useLoad(useCallback(() => loadOffer(id), [id]))
  return (
    <Page title={load.value ? `Deploy ${load.value.project.name}` : 'Deploy'} narrow>
      <Loaded load={load}>{(offer) => (offer.form.mistakes > 0 ? <Unfinished id={id} mistakes={offer.form.mistakes} /> : <Order {...offer} />)}</Loaded>
    </Page>
  )
}

function Unfinished({ id, mistakes }: { id: string; mistakes: number }) {
  const studio = (
    <Link className="button" href={`/projects/${id}`}>
      Open it in the studio
    </Link>
  )
  return (
    <Empty icon={Wrench} title="This service cannot be deployed yet" action={studio}>
      Its design has {plural(mistakes, 'mistake')} that a designer must correct first.
    </Empty>
  )
}

function Order({ project: { id, name, team, revision }, form }: { project: Project; form: InputForm }) {
  const place = usePlace(name, team)
  const answers = useAnswers(form, { name: place.chosen.name })
  const [, navigate] = useLocation()
  return (
    <>
      <Heading title={name} note={form.description}>
        <a className="button" href={csarAddress(id, revision)} download>
          <Download /> CSAR
        </a>
      </Heading>
      <OrderFlow
        answers={answers}
        name={place.chosen.name}
        finish="Deploy"
        proceed="Review the plan"
        hasEnvironments={place.environments.length > 0}
        makePlan={(inputs) => createPlan({ ...place.chosen, ...inputs, create: true, project: id, revision })}
        review={(plan, _, back) => <PlanReview plan={plan} back="Back" onBack={back} onStarted={(started) => navigate(`/deployments/${started.id}`)} />}
      >
        <Placement place={place} objections={answers.objectionsTo('')} />
        <Fields answers={answers} />
      </OrderFlow>
    </>
  )
}
