import { useAccount } from '../accounts/session'
import { ApiError } from '../api/client'
import { Notice } from '../ui/Notice'
import { Refusal } from '../ui/Refusal'

const unfit = 'This cannot be done here with these settings, and nothing has been changed. Show the details to whoever looks after this service.'

const outdated = 'Something has changed since this summary was made, so nothing was done. Go back, and review it again.'

const conflicts: Record<string, string> = { 'stale-plan': outdated, taken: outdated, busy: 'Something else is being done to this service. Try again when that has ended.' }

function lacksPermission(hasChoice: boolean, administers: boolean): string {
  const remedy = administers ? 'add one that allows it under Environments' : 'show the details to an administrator, who can allow it'
  return `This service needs a permission that it does not have here. Nothing has been changed. ${hasChoice ? 'Choose another environment, or' : 'To go on,'} ${remedy}.`
}

/** Says why a form was refused. Where that is in the terms of the design, a user gets them only on asking. */
export function PlainRefusal({ error, hasEnvironments = false }: { error: unknown; hasEnvironments?: boolean }) {
  const { is } = useAccount()
  const code = error instanceof ApiError ? error.code : ''
  if (conflicts[code]) return <Notice tone="error">{conflicts[code]}</Notice>
  if (code !== 'not-granted' && (code !== 'refused' || is('designer'))) return <Refusal error={error} />
  return (
    <>
      <Notice tone="error">{code === 'refused' ? unfit : lacksPermission(hasEnvironments, is('administrator'))}</Notice>
      <details className="particulars" open={is('designer')}>
        <summary>Details</summary>
        <Refusal error={error} />
      </details>
    </>
  )
}
