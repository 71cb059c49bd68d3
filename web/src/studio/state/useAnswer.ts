import { useEffect, useEffectEvent, useState } from 'react'
import type { Method, Reply, Request } from '../../core/protocol'
import { report } from '../../ui/Toasts'
import { useDesign, useSession } from './context'

/** Asks the core a question, and asks again whenever that or the design changes. The last answer stays until the next. */
export function useAnswer<M extends Method>(method: M, request: Request<M>): Reply<M> | undefined {
  const session = useSession()
  const design = useDesign()
  const [answer, setAnswer] = useState<Reply<M>>()
  const question = JSON.stringify(request)
  const ask = useEffectEvent(() => session.analysis.ask(method, request))
  useEffect(() => {
    if (!design) return
    let current = true
    ask().then(
      (reply) => current && setAnswer(reply),
      (error) => current && report(error),
    )
    return () => {
      current = false
    }
  }, [design, question])
  return answer
}
