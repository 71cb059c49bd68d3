import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { App } from './App'
import { Core } from './core/Core'
import './styles/tokens.css'
import './styles/controls.css'
import './styles/page.css'

// The studio need not wait to hear who is signed in before it loads. A font that comes late has it laid out twice.
if (/^#\/projects\/[^/]+$/.test(location.hash)) {
  Core.startEarly()
  void Promise.allSettled([import('./studio/StudioPage'), ...['Inter Variable', 'JetBrains Mono Variable'].map((font) => document.fonts.load(`1em '${font}'`))])
}

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
)
