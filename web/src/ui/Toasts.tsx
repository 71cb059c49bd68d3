import { CircleAlert, Info, X } from 'lucide-react'
import { useEffect } from 'react'
import { useLocation } from 'wouter'
import { create } from 'zustand'
import { capitalized, messageOf } from './format'
import { IconButton } from './IconButton'

const useToast = create<{ message?: string; failed?: boolean }>(() => ({}))

let timer: ReturnType<typeof setTimeout> | undefined

const dismiss = () => useToast.setState({ message: undefined })

function show(message: string, failed: boolean) {
  useToast.setState({ message, failed })
  clearTimeout(timer)
  timer = setTimeout(dismiss, 10_000)
}

/** Tells the user that something they asked for was not done. */
export const report = (error: unknown) => show(capitalized(messageOf(error)), true)

/** Tells the user of something that was done, and that they may not have expected. */
export const inform = (message: string) => show(message, false)

export function Toasts() {
  const { message, failed } = useToast()
  const [location] = useLocation()
  useEffect(() => dismiss, [location])
  if (!message) return null
  return (
    <div className="toast" role="alert">
      {failed ? <CircleAlert className="tone-error" /> : <Info className="tone-accent" />}
      <p>{message}</p>
      <IconButton icon={X} label="Dismiss" onClick={dismiss} />
    </div>
  )
}
