import { useMemo } from 'react'
import { changedPaths, layoutPath, type ProjectFile, type Source } from '../../project/files'
import { hunks, linesOf } from '../../project/lines'
import { fileSize } from '../../ui/format'

const context = 3

/** More would make the dialog slow, and nobody reads that far. */
const shownFiles = 50
const shownRows = 1000

export function Differences({ before, after }: { before: Source; after: Source }) {
  const paths = changedPaths(before.files, after.files).sort()
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and must do so by keyboard too
    <div className="differences" role="group" aria-label="Differences" tabIndex={0}>
      {paths.length === 0 && <p className="muted">No file differs.</p>}
      {before.entry && before.entry !== after.entry && <p className="muted">The entry becomes {after.entry}.</p>}
      {paths
        .filter((path) => path !== layoutPath)
        .slice(0, shownFiles)
        .map((path) => (
          <FileDifference key={path} path={path} before={before.files.get(path)} after={after.files.get(path)} />
        ))}
      {paths.length > shownFiles + 1 && <p className="muted">More files differ.</p>}
      {paths.includes(layoutPath) && <p className="muted">Nodes have other positions.</p>}
    </div>
  )
}

type Row = { sign: ' ' | '+' | '−' | '…'; number?: number; text: string }

function rowsOf(before: string, after: string): Row[] {
  const old = linesOf(before)
  const rows: Row[] = []
  const add = (sign: Row['sign'], lines: string[], first?: number) => lines.forEach((text, n) => rows.push({ sign, text: text.replace(/\r?\n?$/, ''), number: first && first + n }))
  let done = 0
  let shift = 0
  hunks(old, linesOf(after)).forEach(({ from, to, lines }, index, all) => {
    const start = Math.max(done, from - context)
    if (start > done && index > 0) add('…', [''])
    add(' ', old.slice(start, from), start + shift + 1)
    add('−', old.slice(from, to))
    add('+', lines, from + shift + 1)
    shift += lines.length - (to - from)
    done = Math.min(to + context, all[index + 1]?.from ?? old.length)
    add(' ', old.slice(to, done), to + shift + 1)
  })
  return rows
}

function FileDifference({ path, before, after }: { path: string; before?: ProjectFile; after?: ProjectFile }) {
  const rows = useMemo(() => rowsOf(before?.text ?? '', after?.text ?? ''), [before, after])
  const last = (after ?? before)!
  return (
    <section className="difference">
      <h3>
        {path} <span className="muted">{!before ? 'added' : !after ? 'deleted' : ''}</span>
      </h3>
      {last.text === undefined && <p className="muted">Binary or large: {fileSize(last.size)}.</p>}
      {rows.slice(0, shownRows).map(({ sign, number, text }, index) => (
        <div key={index} data-sign={sign}>
          <span>{number}</span>
          <span>{sign}</span>
          <code>{text}</code>
        </div>
      ))}
      {rows.length > shownRows && <p className="muted">And {rows.length - shownRows} more lines.</p>}
    </section>
  )
}
