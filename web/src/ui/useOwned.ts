import { useCallback, useEffect, useRef } from 'react'
import { type Load, useLoad } from './useLoad'

export type Owned<T> = { value: Promise<T>; close(): void }

/** Loads something that holds resources, such as a worker, and closes it when it is no longer shown. */
export function useOwned<T>(open: (id: string) => Owned<T>, id: string): Load<T> {
  const owned = useRef<Owned<T>>(undefined)
  useEffect(() => () => owned.current?.close(), [])
  return useLoad(
    useCallback(() => {
      owned.current?.close()
      owned.current = open(id)
      return owned.current.value
    }, [open, id]),
  )
}
