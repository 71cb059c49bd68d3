import { useState } from 'react'

/** Tracks work that the user starts: whether it is under way, and why it last failed. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false })
  const run = (work: () => Promise<unknown>) => {
    setState({ busy: true })
    work().then(
      () => setState({ busy: false }),
      (error) => setState({ busy: false, error }),
    )
  }
  return { ...state, run }
}
