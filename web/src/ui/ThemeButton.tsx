import { Moon, Sun } from 'lucide-react'
import { useState } from 'react'
import { IconButton } from './IconButton'

const root = document.documentElement
const storageKey = 'libretto.theme'

// Until the user chooses, the style sheet follows the system.
root.dataset.theme = localStorage.getItem(storageKey) ?? ''

const isDark = () => (root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches)

function choose(theme: 'light' | 'dark') {
  root.dataset.theme = theme
  localStorage.setItem(storageKey, theme)
}

export function ThemeButton() {
  const [dark, setDark] = useState(isDark)
  const other = dark ? 'light' : 'dark'
  return (
    <IconButton
      icon={dark ? Sun : Moon}
      label={`Use the ${other} theme`}
      onClick={() => {
        choose(other)
        setDark(!dark)
      }}
    />
  )
}
