import { CloudOff, KeyRound, LoaderCircle, SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { ApiError } from '../api/client'
import { Empty } from './Empty'
import { messageOf } from './format'
import type { Load } from './useLoad'

/** Shows a value once it has loaded, and until then why it has not. */
export function Loaded<T>({ load, children }: { load: Load<T>; children(value: T): ReactNode }) {
  if (load.error) return <Failure error={load.error} retry={load.reload} />
  return load.value === undefined ? <Loading /> : children(load.value)
}

export function Loading() {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <LoaderCircle className="spin" />
    </div>
  )
}

export function Failure({ error, retry }: { error: unknown; retry(): void }) {
  const status = error instanceof ApiError ? error.status : undefined
  const again = (
    <button className="button" onClick={retry}>
      Try again
    </button>
  )
  if (status === 401) {
    return (
      <Empty icon={KeyRound} title="You are signed out" action={again}>
        Sign in, and then try again.
      </Empty>
    )
  }
  if (status === 404) {
    const home = (
      <Link className="button" href="/">
        Go to the first page
      </Link>
    )
    return (
      <Empty icon={SearchX} title="Not found" action={home}>
        It may have been deleted.
      </Empty>
    )
  }
  return (
    <Empty icon={CloudOff} title="This could not be loaded" action={again}>
      {messageOf(error)}
    </Empty>
  )
}
