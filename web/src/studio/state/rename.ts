import type { Caret, Renaming } from '../../generated/core'
import { ofPresentText, withChanges } from './edits'
import { savedPositions, withPositions } from './layout'
import type { Session } from './Session'

const node = 'node template'

/** Renames a node template in all files, as one step of the history. It throws if that is refused. */
export const renameNode = (session: Session, name: string, to: string) => session.inTurn(() => rename(session, { kind: node, name, to }))

/** Renames what is named at a place. */
export const renameAt = (session: Session, at: Caret, to: string) =>
  session.inTurn(async () => {
    const { term, definition } = await session.analysis.ask('Hover', at)
    const onCanvas = definition?.file === session.state.drawn
    await rename(session, { at, kind: term?.kind, name: onCanvas ? term?.name : undefined, to })
  })

async function rename(session: Session, renaming: Renaming) {
  const asked = session.state.source
  const known = renaming.kind === node ? await session.releases.find() : {}
  const { changes } = await ofPresentText(session, () => {
    if (renaming.at && session.state.source.files.get(renaming.at.file) !== asked.files.get(renaming.at.file)) throw new Error('The text has changed meanwhile. Try again.')
    return session.analysis.ask('Rename', { ...renaming, ...known })
  })
  if (changes.length === 0) return
  const { source, drawn } = session.state
  const edited = withChanges(source, changes)

  if (renaming.kind !== node) return session.commit(edited)
  const renamed = (name: string) => (name === renaming.name ? renaming.to : name)
  const positions = savedPositions(source, drawn)
  session.commit(positions.size === 0 ? edited : withPositions(edited, drawn, new Map([...positions].map(([name, at]) => [renamed(name), at]))))
  session.store.setState(({ selection }) => ({ selection: { ...selection, nodes: selection.nodes.map(renamed), links: [] } }))
}
