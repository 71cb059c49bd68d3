import { changeHead } from './storage'

/** Notes that a revision has left the browser as a CSAR, so that its nodes may be deployed anywhere. */
export const noteRelease = (id: string, revision: number) => changeHead(id, (head) => ({ ...head, released: [...new Set([...head.released, revision])] }))
