import type { ReactNode } from 'react'

type Props = { label: string; className: string; multiple?: boolean; onPick(files: File[]): void; children: ReactNode }

/** A button that opens the browser's file chooser. */
export function FilePicker({ label, className, multiple, onPick, children }: Props) {
  return (
    <label className={`file-picker ${className}`} title={label}>
      {children}
      <input
        type="file"
        className="visually-hidden"
        aria-label={label}
        multiple={multiple}
        onChange={({ target }) => {
          onPick([...(target.files ?? [])])
          target.value = '' // so that the same file can be picked again
        }}
      />
    </label>
  )
}
