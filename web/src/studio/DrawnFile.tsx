import { useEffect, useState } from 'react'
import { report } from '../ui/Toasts'
import { useSession, useStudio } from './state/context'

/** Chooses the file on the canvas, if the project has several services, as a VNF has one for each deployment flavour. */
export function DrawnFile() {
  const session = useSession()
  const drawn = useStudio((state) => state.drawn)
  const entry = useStudio((state) => state.source.entry)
  // To ask after each keystroke would slow typing down.
  const occasion = useStudio(({ source, open }) => `${source.files.size} ${open}`)
  const [services, setServices] = useState<string[]>([])
  useEffect(() => void session.analysis.ask('Services', {}).then(({ paths }) => setServices(paths), report), [session, occasion])
  const paths = [...new Set([entry, ...services.filter((path) => session.state.source.files.has(path)), drawn])]
  if (paths.length === 1) return null
  const names = paths.map((path) => path.split('/').at(-1)!)
  const labels = new Set(names).size === paths.length ? names : paths
  return (
    <select className="input drawn-file" aria-label="File on the canvas" title="File on the canvas" value={drawn} onChange={({ target }) => session.draw(target.value)}>
      {paths.map((path, index) => (
        <option key={path} value={path}>
          {path === entry ? `${labels[index]} (entry)` : labels[index]}
        </option>
      ))}
    </select>
  )
}
