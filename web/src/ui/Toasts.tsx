import { CircleAlert, X } from 'lucide-react'
import { useEffect } from 'react'
import { useLocation } from 'wouter'
import { create } from 'zustand'
import { capitalized, messageOf } from './format'
import { IconButton } from './IconButton'

const useToast = create<{ message?: string }>(() => ({}))

let timer: ReturnType<typeof setTimeout> | undefined

const dismiss = () => useToast.setState({ message: undefined })

/** Tells the user that something they asked for was not done. */
export function report(error: unknown) {
  useToast.setState({ message: capitalized(messageOf(error)) })
  clearTimeout(timer)
  timer = setTimeout(dismiss, 10_000)
}

export function Toasts() {
  const { message } = useToast()
  const [location] = useLocation()
  useEffect(() => dismiss, [location])
  if (!message) return null
  return (
    <div className="toast" role="alert">
      <CircleAlert className="tone-error" />
      <p>{message}</p>
      <IconButton icon={X} label="Dismiss" onClick={dismiss} />
    </div>
  )
}
