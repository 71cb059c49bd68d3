import { useCallback } from 'react'
import { useLocation } from 'wouter'
import { useAccount } from '../accounts/session'
import { getService, getServiceForm, packService, planOrder } from '../api/catalog'
import type { InputForm, Service } from '../generated/wire'
import { Fields } from '../order/Fields'
import { OrderFlow } from '../order/OrderFlow'
import { Placement, usePlace } from '../order/Placement'
import { useAnswers } from '../order/useAnswers'
import { Loaded } from '../ui/Loaded'
import { Heading, Page } from '../accounts/Page'
import { saveAs } from '../ui/save'
import { report } from '../ui/Toasts'
import { useLoad } from '../ui/useLoad'
import { Crumb } from './Crumb'
import { Summary } from './Summary'

async function loadOffer(id: string) {
  const service = await getService(id)
  return { service, form: await getServiceForm(id, service.latest) }
}

export default function SetUpPage({ id }: { id: string }) {
  const load = useLoad(useCallback(() => loadOffer(id), [id]))
  const name = load.value?.service.name
  return (
    <Page title={name ? `Set up ${name}` : 'Set up'} narrow>
      <Crumb href={`/catalog/${id}`}>{name ?? 'Back'}</Crumb>
      <Loaded load={load}>{(offer) => <SetUp {...offer} />}</Loaded>
    </Page>
  )
}

function SetUp({ service, form }: { service: Service; form: InputForm }) {
  const { id, name, latest: version } = service
  const account = useAccount()
  const teams = account.teams.filter((team) => service.audience === 'everyone' || team.id === service.team)
  const place = usePlace(name, (teams.find((team) => team.id === service.team) ?? account.team)?.id)
  const answers = useAnswers(form, { name: place.chosen.name })
  const [, navigate] = useLocation()
  const download = async () => {
    const { texts, objections } = await answers.check()
    if (objections.some(({ field, missing }) => field && !missing)) throw new Error('Correct the marked fields first.')
    saveAs(`${place.chosen.name || name}.tar.gz`, await packService(id, { version, inputTexts: texts }))
  }
  return (
    <>
      <Heading title={`Set up ${name}`} note={form.description} />
      <OrderFlow
        answers={answers}
        name={place.chosen.name || name}
        finish="Set up"
        proceed="Review"
        downloads={[{ label: 'With the whole service, as an archive (CSAR)', run: () => download().catch(report) }]}
        hasEnvironments={place.environments.length > 0}
        makePlan={(inputs) => planOrder(id, { ...place.chosen, ...inputs, version })}
        review={(plan, lines, back) => (
          <Summary
            plan={plan}
            headline={`This sets up “${plan.name}”, from version ${version} of ${name}${plan.environment ? `, in the environment ${plan.environment}` : ''}.`}
            lines={lines.filter(({ to }) => to).map((line) => ({ ...line, from: undefined }))}
            action="Set up"
            back="Back"
            onBack={back}
            onStarted={(started) => navigate(`/services/${started.id}`)}
          />
        )}
      >
        <Placement place={place} objections={answers.objectionsTo('')} teams={teams} />
        <Fields answers={answers} />
      </OrderFlow>
    </>
  )
}
