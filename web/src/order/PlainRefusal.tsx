import { useAccount } from '../accounts/session'
import { ApiError } from '../api/client'
import { Notice } from '../ui/Notice'
import { Refusal } from '../ui/Refusal'

const unfit = 'This cannot be done here with these settings, and nothing has been changed. Show the details to whoever looks after this service.'

function lacksPermission(hasChoice: boolean, administers: boolean): string {
  const remedy = administers ? 'add one that allows it under Environments' : 'show the details to an administrator, who can allow it'
  return `This service needs a permission that it does not have here. Nothing has been changed. ${hasChoice ? 'Choose another environment, or' : 'To go on,'} ${remedy}.`
}

/** Says why a form was refused. Where that is in the terms of the design, a user gets them only on asking. */
export function PlainRefusal({ error, hasEnvironments = false }: { error: unknown; hasEnvironments?: boolean }) {
  const { is } = useAccount()
  const code = error instanceof ApiError ? error.code : undefined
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
