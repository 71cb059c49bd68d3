import { useEffect, useState } from 'react'
import type { Method, Reply, Request } from '../../core/protocol'
import { useDesign, useSession, useStudio } from '../state/context'

/** How long typing must rest before the service is resolved again, so that 1000 is not tried as 1, 10 and 100. */
const rest = 120

type Answer<M extends Method> = { reply?: Reply<M>; error?: unknown; asked?: string }

/** Asks the core whenever the request or the design changes. The last reply stays while the next is awaited. */
export function usePreview<M extends Method>(method: M, request: Request<M>): Answer<M> & { busy: boolean } {
  const session = useSession()
  const design = useDesign()
  const broken = useStudio((state) => state.broken)
  const [answer, setAnswer] = useState<Answer<M>>({})
  const asked = JSON.stringify(request)
  useEffect(() => {
    let current = true
    const ask = () =>
      session.analysis.ask(method, JSON.parse(asked)).then(
        (reply) => current && setAnswer({ reply, asked }),
        (error) => current && setAnswer(({ reply }) => ({ reply, error, asked })),
      )
    const timer = setTimeout(ask, rest)
    return () => {
      current = false
      clearTimeout(timer)
    }
  }, [session, method, asked, design, broken])
  return { ...answer, busy: answer.asked !== asked }
}
