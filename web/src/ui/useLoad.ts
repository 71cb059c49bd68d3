import { useCallback, useEffect, useState } from 'react'

export type Load<T> = { value?: T; error?: unknown; reload(): void }

/** Calls load whenever it changes. The last value stays until the next one arrives; late replies are dropped. */
export function useLoad<T>(load: () => Promise<T>): Load<T> {
  const [result, setResult] = useState<{ value?: T; error?: unknown }>({})
  const [round, setRound] = useState(0)
  useEffect(() => {
    let current = true
    load().then(
      (value) => current && setResult({ value }),
      (error) => current && setResult({ error }),
    )
    return () => {
      current = false
    }
  }, [load, round])
  return { ...result, reload: useCallback(() => setRound((n) => n + 1), []) }
}
