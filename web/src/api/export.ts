import type { Exported, ExportFormatList, ExportRequest } from '../generated/wire'
import { address, json } from './client'

export const listExportFormats = () => json<ExportFormatList>('GET', address(['export-formats']))

export const exportProject = (id: string, revision: number, request: ExportRequest) => json<Exported>('POST', address(['projects', id, 'export'], { revision }), request)
