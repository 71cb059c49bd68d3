import { useEffect, useEffectEvent, useState } from 'react'
import type { Draft, Setting } from '../../generated/core'
import { messageOf } from '../../ui/format'
import { report } from '../../ui/Toasts'
import { useSession } from '../state/context'
import { revise } from './place'

/** What is being typed shows in place of a setting's value, until the text gives another. A new entry of a map is written with its key. */
export function useDraft(setting: Setting, key?: string) {
  const session = useSession()
  const assigned = JSON.stringify(setting.value)
  const [typed, setTyped] = useState<{ over: string; value?: Draft; settled: boolean; refusal?: string }>()
  if (typed?.settled && typed.over !== assigned) setTyped(undefined)
  // YAML that was asked for and never written leaves the value as it was.
  const store = async (value: Draft | undefined) => (value?.yaml && !value.text ? setTyped(undefined) : revise(session, { address: setting.address, value, key }))

  const change = (value: Draft | undefined, settled: boolean) => {
    // Enter and the blur after it are one edit: emptying an item twice would remove the next one too.
    if (settled && typed?.settled && !typed.refusal && JSON.stringify(value) === JSON.stringify(typed.value)) return
    const next = { over: assigned, value, settled }
    setTyped(next)
    if (!settled || JSON.stringify(value) === assigned) return
    const follow = (state: typeof typed) => setTyped((now) => (now === next ? state : now))
    store(value).then(
      () => value === undefined && follow(undefined), // an item that is just like it may have taken its place
      (error) => follow({ ...next, refusal: messageOf(error) }),
    )
  }
  // Selecting another node removes the control without a blur.
  const finish = useEffectEvent(() => typed?.settled === false && store(typed.value).catch(report))
  useEffect(() => () => void finish(), [])

  return { value: typed ? typed.value : setting.value, typing: typed?.settled === false, refusal: typed?.refusal, change, forget: () => setTyped(undefined) }
}
