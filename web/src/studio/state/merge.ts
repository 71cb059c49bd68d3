import { difference, layoutPath, patched, type ProjectFile, sameFile, type Source } from '../../project/files'
import { mergeLayouts } from './layout'

export type Side = 'mine' | 'theirs'

/**
 * Combines, file by file, two sources that grew from the same base. A file that both changed is a conflict:
 * it takes the winner's content, and the other content is kept beside it.
 */
export function merge(base: Source, mine: Source, theirs: Source, winner: Side): { source: Source; conflicts: string[] } {
  const patch = new Map<string, ProjectFile | undefined>()
  const conflicts: string[] = []
  for (const [path, myFile] of difference(base.files, mine.files)) {
    const [baseFile, theirFile] = [base.files.get(path), theirs.files.get(path)]
    if (sameFile(theirFile, baseFile) || sameFile(theirFile, myFile)) {
      patch.set(path, myFile)
    } else if (path === layoutPath) {
      patch.set(path, mergeLayouts(baseFile, myFile, theirFile))
    } else {
      conflicts.push(path)
      const [kept, aside] = winner === 'mine' ? [myFile, theirFile] : [theirFile, myFile]
      patch.set(path, kept)
      patch.set(conflictPath(path, mine, theirs), aside)
    }
  }
  const { entry, others } = mine.entry === base.entry ? theirs : mine
  return { source: { entry, others, files: patched(theirs.files, patch) }, conflicts }
}

function conflictPath(path: string, ...sources: Source[]): string {
  for (let n = 1; ; n++) {
    const candidate = `${path}.conflict-${n}`
    if (sources.every(({ files }) => !files.has(candidate))) return candidate
  }
}
