import { attempt, ofPresentText, withChanges } from '../state/edits'
import { withPositions } from '../state/layout'
import type { Session } from '../state/Session'

const textOf = async (session: Session, nodes: string[]) => (await session.analysis.ask('Copy', { nodes })).text

/** Puts node templates on the clipboard as YAML, so that they can also be pasted into any editor. */
export async function copy(session: Session, nodes: string[]) {
  if (!isSecureContext) throw new Error('The browser gives the clipboard only to pages on https or localhost. Duplicate works without it.')
  // Safari wants the clipboard claimed within the key press, before the text is known.
  const content = textOf(session, nodes).then((text) => new Blob([text], { type: 'text/plain' }))
  await Promise.all([content, navigator.clipboard.write([new ClipboardItem({ 'text/plain': content })])])
}

export async function cut(session: Session, nodes: string[]) {
  await copy(session, nodes)
  await attempt(session, { remove: { nodes, links: [] } })
}

export function paste(session: Session, text: string) {
  return session.inTurn(async () => {
    const pasted = await ofPresentText(session, () => session.analysis.ask('Paste', { text }))
    const { source, drawn, positions } = session.state
    session.commit(withPositions(withChanges(source, pasted.changes), drawn, positions))
    session.store.setState({ selection: { nodes: pasted.nodes, links: [] } })
  })
}

export const duplicate = async (session: Session, nodes: string[]) => paste(session, await textOf(session, nodes))
