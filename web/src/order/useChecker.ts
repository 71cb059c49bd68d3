import { useCallback, useEffect, useRef } from 'react'
import { Core } from '../core/Core'
import type { Definitions } from '../generated/wire'

/** Gives a way to ask the core about a design. The form is shown and can be filled in while the core loads. */
export function useChecker(definitions: Definitions): Core['call'] {
  const core = useRef<Core>(undefined)
  useEffect(
    () => () => {
      core.current?.close()
      core.current = undefined
    },
    [definitions],
  )
  return useCallback(
    (method, request) => {
      if (!core.current) {
        core.current = new Core()
        core.current.call('Update', definitions).catch(() => undefined) // the next call fails too, and says why
      }
      return core.current.call(method, request)
    },
    [definitions],
  )
}
