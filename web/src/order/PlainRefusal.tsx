import { useAccount } from '../accounts/session'
import { ApiError } from '../api/client'
import { Notice } from '../ui/Notice'
import { Refusal } from '../ui/Refusal'

/** Says why a form was refused. Where that is in the terms of the design, a user gets them only on asking. */
export function PlainRefusal({ error }: { error: unknown }) {
  const { is } = useAccount()
  if (is('designer') || !(error instanceof ApiError) || error.code !== 'refused') return <Refusal error={error} />
  return (
    <>
      <Notice tone="error">This cannot be done here with these settings, and nothing has been changed. Show the details to whoever looks after this service.</Notice>
      <details className="particulars">
        <summary>Details</summary>
        <Refusal error={error} />
      </details>
    </>
  )
}
