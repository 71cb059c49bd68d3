import { Download, Wrench } from 'lucide-react'
import { useEffect, useState } from 'react'
import { Link, useLocation } from 'wouter'
import { csarAddress, getProject } from '../api/projects'
import { Analysis } from '../core/Analysis'
import { Core } from '../core/Core'
import { PlanReview } from '../deployments/PlanReview'
import type { Snapshot } from '../generated/core'
import type { DeploymentPlan } from '../generated/wire'
import { loadSource } from '../project/files'
import { Empty } from '../ui/Empty'
import { plural } from '../ui/format'
import { Loaded } from '../ui/Loaded'
import { Heading, Page } from '../ui/Page'
import { useOwned } from '../ui/useOwned'
import { type Offer, OrderForm } from './OrderForm'

async function loadOffer(core: Core, id: string): Promise<Offer & { mistakes: number }> {
  const [project, source] = await Promise.all([getProject(id), loadSource(id)])
  const { promise, resolve, reject } = Promise.withResolvers<Snapshot>()
  const analysis = new Analysis(core, id, { onSnapshot: (snapshot) => snapshot.wanted.length === 0 && resolve(snapshot), onFailure: reject })
  analysis.update(source)
  const mistakes = (await promise).problems.filter(({ report }) => report.severity === 'error').length
  return { project, revision: source.revision, mistakes, core, form: await core.call('Form', {}) }
}

function openOffer(id: string) {
  const core = new Core()
  return { value: loadOffer(core, id), close: () => core.close() }
}

export default function OrderPage({ id }: { id: string }) {
  const load = useOwned(openOffer, id)
  return (
    <Page title={load.value ? `Deploy ${load.value.project.name}` : 'Deploy'} narrow>
      <Loaded load={load}>{(offer) => (offer.mistakes > 0 ? <Unfinished id={id} mistakes={offer.mistakes} /> : <Order offer={offer} />)}</Loaded>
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

function Order({ offer }: { offer: Offer }) {
  const [plan, setPlan] = useState<DeploymentPlan>()
  const [, navigate] = useLocation()
  useEffect(() => {
    if (plan) scrollTo(0, 0)
  }, [plan])
  return (
    <>
      <Heading title={offer.project.name} note={offer.form.description}>
        <a className="button" href={csarAddress(offer.project.id, offer.revision)} download>
          <Download /> CSAR
        </a>
      </Heading>
      <ol className="stages" aria-label="Stages">
        <li aria-current={!plan && 'step'}>Fill in</li>
        <li aria-current={plan && 'step'}>Review</li>
        <li>Deploy</li>
      </ol>
      {/* The form stays mounted, so that going back finds it as it was left. */}
      <div hidden={plan !== undefined}>
        <OrderForm offer={offer} onPlanned={setPlan} />
      </div>
      {plan && (
        <div className="panel padded">
          <PlanReview plan={plan} back="Back" onBack={() => setPlan(undefined)} onStarted={({ id }) => navigate(`/deployments/${id}`)} />
        </div>
      )}
    </>
  )
}
