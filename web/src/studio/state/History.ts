import type { Source } from '../../project/files'

const depth = 300

/** Keystrokes closer together than this, in milliseconds, are undone as one. */
const typingPause = 700

/** The one undo history of the canvas, the inspector and the text. It holds whole sources, which share their unchanged files. */
export class History {
  private past: Source[] = []
  private future: Source[] = []
  private typedAt = -Infinity

  get abilities() {
    return { canUndo: this.past.length > 0, canRedo: this.future.length > 0 }
  }

  /** Remembers the source that is about to be replaced. */
  record(source: Source, typed: boolean) {
    const now = performance.now()
    if (!typed || now - this.typedAt > typingPause) this.past = [...this.past.slice(1 - depth), source]
    this.typedAt = typed ? now : -Infinity
    this.future = []
  }

  undo(current: Source) {
    return this.move(this.past, this.future, current)
  }

  redo(current: Source) {
    return this.move(this.future, this.past, current)
  }

  private move(from: Source[], to: Source[], current: Source): Source | undefined {
    const source = from.pop()
    if (source) to.push(current)
    this.typedAt = -Infinity
    return source
  }
}
