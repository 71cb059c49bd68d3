import { changedPaths, layoutPath, type Source } from '../../project/files'

/** The server takes messages of a limited length. */
const short = (path: string) => path.slice(-100)

/** Names a revision in the history. */
export function summary(before: Source, after: Source): string {
  const all = changedPaths(before.files, after.files)
  const paths = all.filter((path) => path !== layoutPath)
  const added = paths.filter((path) => !before.files.has(path))
  const deleted = paths.filter((path) => !after.files.has(path))
  if (added.length === 1 && deleted.length === 1) return `Replaced ${short(deleted[0]!)} by ${short(added[0]!)}`
  if (before.entry !== after.entry) return `Made ${short(after.entry)} the entry`
  if (paths.length === 0) return all.length > 0 ? 'Moved nodes' : 'Changed the substitutes'
  const verb = added.length === paths.length ? 'Added' : deleted.length === paths.length ? 'Deleted' : 'Changed'
  return `${verb} ${short(paths[0]!)}${paths.length > 1 ? ` and ${paths.length - 1} more` : ''}`
}
