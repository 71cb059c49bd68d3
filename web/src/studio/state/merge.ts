import { difference, layoutPath, patched, type ProjectFile, sameFile, type Source } from '../../project/files'
import { type Clash, joined, mergeLines } from '../../project/lines'
import { mergeLayouts } from './layout'

export type Choice = 'mine' | 'theirs' | 'both'

/** Lines that both sides changed or, for a file that is binary or that one side deleted, the whole of it. */
export type Conflict = { path: string } & ({ lines: Clash } | { lines?: undefined; mine?: ProjectFile; theirs?: ProjectFile })

/** Combines two sources that grew from the same base. Choose settles each conflict, which it is given by its number. */
export function merge(base: Source, mine: Source, theirs: Source, choose: (index: number) => Choice = () => 'mine'): { source: Source; conflicts: Conflict[] } {
  const patch = new Map<string, ProjectFile | undefined>()
  const conflicts: Conflict[] = []
  const ask = (conflict: Conflict) => choose(conflicts.push(conflict) - 1)
  for (const [path, my] of difference(base.files, mine.files)) {
    const [old, their] = [base.files.get(path), theirs.files.get(path)]
    if (sameFile(their, old) || sameFile(their, my)) {
      patch.set(path, my)
    } else if (path === layoutPath) {
      patch.set(path, mergeLayouts(old, my, their))
    } else if (my?.text !== undefined && their?.text !== undefined) {
      const settle = (lines: Clash) => ({ ...lines, both: joined(lines.theirs, lines.mine) })[ask({ path, lines })]
      patch.set(path, { ...their, text: mergeLines(old?.text ?? '', my.text, their.text, settle) })
    } else {
      const choice = ask({ path, mine: my, theirs: their })
      patch.set(path, choice === 'mine' ? my : choice === 'theirs' ? their : (their ?? my))
      if (choice === 'both' && my && their) patch.set(asidePath(path, mine, theirs), my)
    }
  }
  const { entry, files: withEntry } = mine.entry === base.entry ? theirs : mine
  // The other side may have deleted the file that has become the entry.
  if (!(patch.has(entry) ? patch.get(entry) : theirs.files.get(entry))) patch.set(entry, withEntry.get(entry))
  const files = patched(theirs.files, patch)
  const dropped = (path: string) => base.others.includes(path) && !(mine.others.includes(path) && theirs.others.includes(path))
  const others = [...new Set([...theirs.others, ...mine.others])].filter((path) => files.has(path) && path !== entry && !dropped(path))
  return { source: { entry, others, files }, conflicts }
}

function asidePath(path: string, ...sources: Source[]): string {
  for (let n = 1; ; n++) {
    const candidate = `${path}.conflict-${n}`
    if (sources.every(({ files }) => !files.has(candidate))) return candidate
  }
}
