import { startTransition, useEffect, useEffectEvent, useState } from 'react'
import type { Method, Reply, Request } from '../../core/protocol'
import { report } from '../../ui/Toasts'
import { designOf, useSession } from './context'

/**
 * Asks the core a question, and asks again whenever that or the design changes. The last answer stays until the next.
 * It waits for the frame that shows the problems and the picture, and renders the caller only if it differs.
 */
export function useAnswer<M extends Method>(method: M, request: Request<M>): Reply<M> | undefined {
  const { store, analysis } = useSession()
  const [answer, setAnswer] = useState<Reply<M>>()
  const question = JSON.stringify(request)
  const ask = useEffectEvent(() => analysis.ask(method, request))
  useEffect(() => {
    let asked = 0
    let shown = ''
    const renew = async () => {
      const turn = ++asked
      try {
        const reply = await ask()
        const print = JSON.stringify(reply)
        if (turn !== asked || print === shown) return
        shown = print
        startTransition(() => setAnswer(reply))
      } catch (error) {
        if (turn === asked) report(error)
      }
    }
    if (designOf(store.getState())) void renew()
    let frame = 0
    const unsubscribe = store.subscribe((state, before) => {
      if (designOf(state) === designOf(before)) return
      cancelAnimationFrame(frame)
      frame = requestAnimationFrame(renew)
    })
    return () => {
      asked++
      unsubscribe()
      cancelAnimationFrame(frame)
    }
  }, [store, question])
  return answer
}
