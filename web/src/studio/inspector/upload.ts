import type { Uploader } from '../../fields/FileBox'
import { addUploads, readUpload } from '../state/fileActions'
import type { Session } from '../state/Session'

const isBelow = (path: string) => path.split('/').every((part) => !['', '.', '..'].includes(part))

/** Uploads into `artifacts`, or to the path that the field has for a file of that name. Only that one may be replaced. */
export const uploaderFor =
  (session: Session): Uploader =>
  async (file, folder, current) => {
    const content = await readUpload(session, file)
    let path = current?.split('/').at(-1) === file.name && isBelow(current) ? current : `artifacts/${file.name}`
    for (let n = 2; path !== current && session.state.source.files.has(folder + path); n++) path = `artifacts/${file.name.replace(/(?=\.)|$/, `-${n}`)}`
    await addUploads(session, new Map([[folder + path, content]]))
    return path
  }
