import { Core } from '../core/Core'
import type { Unpacked } from '../generated/core'
import type { Example } from '../generated/wire'
import { bytesOf, toBase64 } from '../project/encoding'
import { fileSize } from '../ui/format'
import { refuse } from './storage'

const largest = 128 << 20

const exampleFiles = import.meta.glob<string>(['../../../examples/*/**', '../../../examples/empty.yaml'], { query: '?raw', import: 'default' })

/** The files of each example by path, under its name. The text of a new project lies beside the examples. */
const examples = Map.groupBy(Object.entries(exampleFiles), ([path]) => path.split('/')[4]!)

let core: Core | undefined

/** Has the core make a project of a CSAR, a TOSCA file, or the files of a folder. */
export async function unpack(files: [path: string, content: string | Blob][]): Promise<Unpacked> {
  if (files.some(([, content]) => content instanceof Blob && content.size > largest)) {
    throw refuse(413, 'too-large', `Without a server, a file of at most ${fileSize(largest)} can be imported.`)
  }
  core ??= new Core()
  return core.call('Unpack', { files: await Promise.all(files.map(async ([path, content]) => ({ path, data: toBase64(await bytesOf(content)) }))) })
}

export async function unpackExample(name = 'empty.yaml'): Promise<Unpacked> {
  const files = examples.get(name) ?? []
  return unpack(await Promise.all(files.map(async ([path, read]): Promise<[string, string]> => [path.split('/').slice(5).join('/'), await read()])))
}

export function listExamples(): Promise<Example[]> {
  const folders = [...examples].filter(([, [first]]) => first![0].split('/').length > 5)
  return Promise.all(folders.map(([name]) => unpackExample(name).then(({ title, description }) => ({ name, title: title || name, description }))))
}
