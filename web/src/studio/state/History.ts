import { sameSource, type Source } from '../../project/files'
import { merge } from './merge'

const depth = 300

/** Keystrokes closer together than this, in milliseconds, are undone as one. */
const typingPause = 700

/** Sources share their unchanged files, so a step holds two whole ones. */
type Step = { before: Source; after: Source }

/**
 * The one undo history of the canvas, the inspector and the text. Undoing a step restores the exact source before
 * it. If the work of others has been merged in since, that work stays.
 */
export class History {
  private past: Step[] = []
  private future: Step[] = []
  private typedAt = -Infinity

  get abilities() {
    return { canUndo: this.past.length > 0, canRedo: this.future.length > 0 }
  }

  record(before: Source, after: Source, typed: boolean) {
    const now = performance.now()
    const last = this.past.at(-1)
    if (typed && now - this.typedAt <= typingPause && last?.after === before) last.after = after
    else this.past = [...this.past.slice(1 - depth), { before, after }]
    this.typedAt = typed ? now : -Infinity
    this.future = []
  }

  undo(current: Source) {
    return this.revert(this.past, this.future, current)
  }

  redo(current: Source) {
    return this.revert(this.future, this.past, current)
  }

  /** A step is entangled, and dropped, if others have changed its lines. */
  private revert(from: Step[], to: Step[], current: Source): Source | 'entangled' | undefined {
    const step = from.pop()
    if (!step) return undefined
    this.typedAt = -Infinity
    const { source, conflicts } = sameSource(step.after, current) ? { source: step.before, conflicts: [] } : merge(step.after, step.before, current)
    if (conflicts.length > 0) return 'entangled'
    to.push({ before: current, after: source })
    return source
  }
}
