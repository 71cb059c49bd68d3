import { CircleCheck } from 'lucide-react'
import { useCallback, useState } from 'react'
import { useLocation } from 'wouter'
import { getDeploymentForm, getOverview, listVersions, planChange } from '../api/catalog'
import { getDeployment } from '../api/deployments'
import { EnvironmentChoice, useEnvironments } from '../environments/EnvironmentChoice'
import type { GivenInputs, Origin, ServiceVersion } from '../generated/wire'
import { settingInWords } from '../order/drafts'
import { Fields } from '../order/Fields'
import { OrderFlow } from '../order/OrderFlow'
import { type Answers, type Line, useAnswers } from '../order/useAnswers'
import { Empty } from '../ui/Empty'
import { plural } from '../ui/format'
import { Loaded } from '../ui/Loaded'
import { Heading, Page } from '../accounts/Page'
import { useLoad } from '../ui/useLoad'
import { Crumb } from './Crumb'
import { Summary } from './Summary'

/** The most versions whose notes are shown at once. */
const maxNews = 100

const newsOf = async ({ service, version }: Origin, newer: number) =>
  (await listVersions(service, undefined, maxNews)).items.filter(({ number }) => number > version && number <= newer)

async function loadChange(id: string, upgrade: boolean) {
  const [{ name, team }, { origin, environment }] = await Promise.all([getDeployment(id), getOverview(id)])
  const version = upgrade ? origin?.newer : undefined
  const [form, news] = await Promise.all([getDeploymentForm(id, { version }), origin && version ? newsOf(origin, version) : []])
  return { name, team, isPlaced: environment !== undefined, former: origin?.version, version, form, news }
}

/** The form of a running service, filled in: to change its settings, or to move it to the latest version. */
export default function ChangePage({ id, upgrade = false }: { id: string; upgrade?: boolean }) {
  const load = useLoad(useCallback(() => loadChange(id, upgrade), [id, upgrade]))
  const name = load.value?.name
  return (
    <Page title={`${upgrade ? 'Upgrade' : 'Change'} ${name ?? ''}`} narrow>
      <Crumb href={`/services/${id}`}>{name ?? 'Back'}</Crumb>
      <Loaded load={load}>{(value) => (upgrade && !value.version ? <Empty icon={CircleCheck} title="There is no newer version" /> : <Change id={id} {...value} />)}</Loaded>
    </Page>
  )
}

function Change({ id, name, team, isPlaced, former, version, form, news }: Awaited<ReturnType<typeof loadChange>> & { id: string }) {
  const answers = useAnswers(form)
  // A new version, or a new setting, may need a permission that the service has done without.
  const environments = useEnvironments(isPlaced ? undefined : team)
  const [environment, setEnvironment] = useState('')
  const [, navigate] = useLocation()
  const action = version ? 'Upgrade' : 'Apply'
  // Someone may have changed a setting since the form was opened, and the summary must show what would be overwritten.
  const [present, setPresent] = useState(form)
  const makePlan = async (inputs: GivenInputs) => {
    const plan = await planChange(id, { ...inputs, version, environment })
    setPresent(await getDeploymentForm(id, { version }))
    return plan
  }
  const fromPresent = (line: Line): Line => {
    const field = present.fields.find(({ name }) => name === line.name)
    return field && line.from !== undefined ? { ...line, from: settingInWords(field, present) } : line
  }
  return (
    <>
      <Heading
        title={version ? `Upgrade ${name} to version ${version}` : `Change ${name}`}
        note={version ? 'Your settings stay as they are. Only what is new is asked for.' : 'What you do not edit stays as it is.'}
      />
      <OrderFlow
        answers={answers}
        name={name}
        finish={action}
        proceed="Review"
        hasEnvironments={environments.length > 0}
        makePlan={makePlan}
        review={(plan, all, back) => {
          const lines = all.filter((line) => line.from !== undefined || (version && form.asked.includes(line.name) && line.to)).map(fromPresent)
          const change = lines.length > 0 ? `This changes ${plural(lines.length, 'setting')} of “${name}”.` : `No setting of “${name}” changes.`
          const headline = version ? `This moves “${name}” from version ${former} to version ${version}.` : change
          return <Summary plan={plan} headline={environment ? `${headline} It moves into the environment ${environment}, for good.` : headline} lines={lines} action={action} back="Back" onBack={back} onStarted={() => navigate(`/services/${id}`)} />
        }}
      >
        {version ? <Upgrade answers={answers} news={news} /> : <Fields answers={answers} />}
        {environments.length > 0 && (
          <div className="inputs">
            <EnvironmentChoice offered={environments} value={environment} onChange={setEnvironment} />
          </div>
        )}
      </OrderFlow>
    </>
  )
}

function Upgrade({ answers, news }: { answers: Answers; news: ServiceVersion[] }) {
  const { fields, asked } = answers.form
  const others = fields.filter(({ name }) => !asked.includes(name))
  return (
    <>
      <div className="stack">
        {news.map(({ number, notes }) => (
          <div key={number} className="prose">
            <h2>New in version {number}</h2>
            <p className="muted">{notes || 'Its designer has left no notes.'}</p>
          </div>
        ))}
      </div>
      <Fields answers={answers} fields={fields.filter(({ name }) => asked.includes(name))} />
      {others.length > 0 && (
        <details className="more-inputs">
          <summary>Your present settings</summary>
          <Fields answers={answers} fields={others} />
        </details>
      )}
    </>
  )
}
