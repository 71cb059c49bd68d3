import type { Uploader } from '../../fields/FileBox'
import { addUploads, readUpload } from '../state/fileActions'
import type { Session } from '../state/Session'

/** Uploads into `artifacts`. A file of the same name is replaced only if it is the one that the field names. */
export const uploaderFor =
  (session: Session): Uploader =>
  async (file, folder, current) => {
    const content = await readUpload(session, file)
    let path = `artifacts/${file.name}`
    for (let n = 2; path !== current && session.state.source.files.has(folder + path); n++) path = `artifacts/${file.name.replace(/(?=\.)|$/, `-${n}`)}`
    await addUploads(session, new Map([[folder + path, content]]))
    return path
  }
