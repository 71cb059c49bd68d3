import { type ReactNode, Suspense } from 'react'
import { standalone } from '../site/standalone'
import { Failure, Loading } from '../ui/Loaded'
import { refreshSession, useSession } from './session'

if (!standalone) void refreshSession()

/** Shows the pages once it is known who is signed in. */
export function Gate({ children }: { children: ReactNode }) {
  const { session, error } = useSession()
  if (!session) return error ? <Failure error={error} retry={refreshSession} /> : <Loading />
  return <Suspense fallback={<Loading />}>{children}</Suspense>
}
