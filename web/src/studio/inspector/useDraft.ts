import { useEffect, useEffectEvent, useState } from 'react'
import type { Draft, Setting } from '../../generated/core'
import { messageOf } from '../../ui/format'
import { report } from '../../ui/Toasts'
import { useSession } from '../state/context'
import { revise } from './place'

/** What is being typed shows in place of a setting's value, until the text gives another. */
export function useDraft(setting: Setting) {
  const session = useSession()
  const assigned = JSON.stringify(setting.value)
  const [typed, setTyped] = useState<{ over: string; value?: Draft; settled: boolean; refusal?: string }>()
  if (typed?.settled && typed.over !== assigned) setTyped(undefined)
  // A function that was asked for and never written leaves the value as it was.
  const store = async (value: Draft | undefined) => (value?.yaml && !value.text ? setTyped(undefined) : revise(session, { address: setting.address, value }))

  const change = (value: Draft | undefined, settled: boolean) => {
    const next = { over: assigned, value, settled }
    setTyped(next)
    if (!settled || JSON.stringify(value) === assigned) return
    store(value).catch((error) => setTyped((now) => (now === next ? { ...next, refusal: messageOf(error) } : now)))
  }
  // Selecting another node removes the control without a blur.
  const finish = useEffectEvent(() => typed?.settled === false && store(typed.value).catch(report))
  useEffect(() => () => void finish(), [])

  return { value: typed ? typed.value : setting.value, typing: typed?.settled === false, refusal: typed?.refusal, change, forget: () => setTyped(undefined) }
}
