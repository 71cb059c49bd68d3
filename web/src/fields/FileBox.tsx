import { Upload } from 'lucide-react'
import { createContext, use } from 'react'
import { FilePicker } from '../ui/FilePicker'
import { report } from '../ui/Toasts'
import { type ControlProps, TextBox } from './simple'

/** Stores a file below a folder of the project, and gives its path from there. `current` is the one that it may replace. */
export type Uploader = (file: File, folder: string, current?: string) => Promise<string>

export const UploaderContext = createContext<Uploader | undefined>(undefined)

/** The path of a file: typed, picked from the project's files, or uploaded. */
export function FileBox(props: ControlProps) {
  const upload = use(UploaderContext)
  const { field, value, onChange } = props
  const pick = ([file]: File[]) => file && upload?.(file, field.folder ?? '', value?.text).then((text) => onChange({ text }, true), report)
  return (
    <div className="joined">
      <TextBox {...props} />
      <FilePicker label={`Upload ${field.label}`} className="icon-button" onPick={pick}>
        <Upload />
      </FilePicker>
    </div>
  )
}
