import { address, json } from '../../api/client'
import type { Canvas, Problem, Retyping, Roster } from '../../generated/core'
import type { DeployedNodes } from '../../generated/wire'
import { loadSource, type Source } from '../../project/files'
import type { Session } from './Session'

const definitions = ({ entry, others, files }: Source) => [entry, ...others].flatMap((path) => files.get(path)?.text ?? [])

/** A retyped name is looked for against this many revisions, so that a long record of releases does not slow the opening. */
const comparedAtMost = 5

/** Knows which of a project's nodes are deployed or published, and so must not lose their names. */
export class Releases {
  private readonly session: Session
  private readonly opened: Source
  private readonly texts = new Map<number, string[]>()
  private readonly rosters = new Map<string, Promise<Roster>>()
  private names: string[] = []
  private question?: Promise<Retyping>

  constructor(session: Session, opened: Source) {
    this.session = session
    this.opened = opened
  }

  /** Gives the ids of running nodes, and the texts of released revisions. If the server cannot say, any node that was saved may run. */
  async find(newest = Infinity): Promise<{ deployed: string[]; released: string[] }> {
    const { id } = this.session.state.project
    const textsOf = async (revision: number) => {
      const texts = this.texts.get(revision) ?? definitions(await loadSource(id, revision))
      this.texts.set(revision, texts)
      return texts
    }
    try {
      const { ids, revisions } = await json<DeployedNodes>('GET', address(['projects', id, 'deployed-nodes']))
      return { deployed: ids, released: (await Promise.all(revisions.slice(-newest).map(textsOf))).flat() }
    } catch {
      return { deployed: [], released: definitions(this.session.saver.saved) }
    }
  }

  /** Warns of the released nodes whose names were changed by hand. The server is asked again whenever a name goes. */
  async retyped({ cards }: Canvas): Promise<Problem[]> {
    const names = new Set(cards.map(({ name }) => name))
    if (!this.question || this.names.some((name) => !names.has(name))) this.question = this.prepare()
    this.names = [...names]
    const question = await this.question
    if (question.deployed.length + question.released.length === 0) return []
    const { problems } = await this.session.analysis.ask('Retyped', question)
    return problems.filter((problem) => localStorage.getItem(this.dismissalOf(problem)) === null)
  }

  /** Ends a warning, in this browser, for a node that really is a new one. */
  dismiss(warning: Problem) {
    localStorage.setItem(this.dismissalOf(warning), '')
    this.session.store.setState(({ problems }) => ({ problems: problems.filter((problem) => problem !== warning) }))
  }

  /** The message has both names. */
  private dismissalOf({ report }: Problem) {
    return `dismissed ${this.session.state.project.id} ${report.message}`
  }

  private async prepare(): Promise<Retyping> {
    const { deployed, released } = await this.find(comparedAtMost)
    const rostersOf = (texts: string[]) =>
      Promise.all(
        texts.map((text) => {
          if (!this.rosters.has(text)) this.rosters.set(text, this.session.analysis.ask('Roster', { text }))
          return this.rosters.get(text)!
        }),
      )
    return { deployed, released: await rostersOf(released), earlier: await rostersOf(deployed.length > 0 ? definitions(this.opened) : []) }
  }
}
