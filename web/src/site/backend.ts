// The routes that the studio needs, answered from the browser's storage. The static site has no other server.

import type { Unpacked } from '../generated/core'
import type { DeployedNodes, NewProject, Project, Revision, Save, Tree } from '../generated/wire'
import { decode, fromBase64 } from '../project/encoding'
import { editableSize } from '../project/files'
import { addHead, addPart, allHeads, changeHead, contentNamed, type Head, headOf, newName, refuse, remove, type StoredFile, type StoredTree, treeOf } from './storage'
import { listExamples, unpack, unpackExample } from './unpack'

type Call = { id: string; query: URLSearchParams; body: unknown }

const pageSize = 50

const routes: Record<string, (call: Call) => Promise<unknown>> = {
  'GET examples': async () => ({ items: await listExamples() }),
  'GET projects': async () => ({ items: (await allHeads()).map(projectOf).sort((a, b) => b.updatedAt.localeCompare(a.updatedAt)) }),
  'POST projects': async ({ body }) => create((body as NewProject).name, await unpackExample((body as NewProject).example), []),
  'POST projects/import': async (call) => create(call.query.get('filename')!.replace(/(\.(ya?ml|json|tosca|csar2?|zip|tar|t?gz))+$/i, ''), await unpackBody(call), [1]),
  'GET projects/*': async ({ id }) => projectOf(await headOf(id)),
  'PATCH projects/*': async ({ id, body }) => {
    await changeHead(id, (head) => ({ ...head, name: (body as Project).name.trim() || head.name }))
    return projectOf(await headOf(id))
  },
  'DELETE projects/*': ({ id }) => remove(id),
  'GET projects/*/tree': async ({ id, query }) => {
    const head = await headOf(id)
    const revision = Number(query.get('revision') ?? head.revision)
    return describe(id, revision, await treeOf(head, revision))
  },
  'GET projects/*/file': async ({ id, query }) => {
    const head = await headOf(id)
    const { files } = await treeOf(head, Number(query.get('revision') ?? head.revision))
    return contentNamed(id, files.find(({ path }) => path === query.get('path'))?.digest ?? '')
  },
  'GET projects/*/revisions': async ({ id, query }) => {
    const { revisions } = await headOf(id)
    const end = Number(query.get('after') ?? revisions.length)
    return { items: revisions.slice(Math.max(end - pageSize, 0), end).reverse(), next: end > pageSize ? String(end - pageSize) : undefined }
  },
  'POST projects/*/revisions': ({ id, body }) => save(id, body as Save),
  'POST projects/*/uploads': ({ id, body }) => store(id, body as Blob),
  'POST projects/*/archives': async (call) => describe(call.id, 0, await storeAll(call.id, await unpackBody(call))),
  'GET projects/*/deployed-nodes': async ({ id }): Promise<DeployedNodes> => ({ ids: [], revisions: (await headOf(id)).released }),
}

export async function answer(method: string, url: string, body?: object): Promise<Response> {
  const { pathname, searchParams } = new URL(url, 'http://site/')
  const [collection, id = '', part] = pathname.split('/').slice(3).map(decodeURIComponent)
  const route = routes[`${method} ${[collection, id].filter(Boolean).join('/')}${part ? '/' : ''}`] ?? routes[`${method} ${[collection, '*', part].filter(Boolean).join('/')}`]
  if (!route) throw refuse(501, 'needs-server', 'This copy of the studio has no server, which this needs. Run “libretto serve” for it.')
  const reply = await route({ id, query: searchParams, body })
  return reply instanceof Blob ? new Response(reply) : Response.json(reply ?? null)
}

const projectOf = ({ revisions, released, ...project }: Head): Project => project

const unpackBody = ({ query, body }: Call) => unpack([[query.get('filename')!, body as Blob]])

const store = async (id: string, content: Blob) => ({ digest: await addPart(id, content), size: content.size })

async function storeAll(id: string, { entry, others, meta = '', files }: Unpacked): Promise<StoredTree> {
  const stored = files.map(async ({ path, data, executable = false }) => ({ path, executable, ...(await store(id, new Blob([fromBase64(data)]))) }))
  return { entry, others, meta, files: await Promise.all(stored) }
}

async function create(name: string, contents: Unpacked, released: number[]): Promise<Project> {
  const id = newName()
  const createdAt = new Date().toISOString()
  const tree = await addPart(id, await storeAll(id, contents))
  const project = { id, team: '', name: name.trim() || 'Untitled', revision: 1, createdAt, updatedAt: createdAt }
  await addHead({ ...project, revisions: [{ number: 1, author: '', message: '', createdAt, tree }], released })
  void navigator.storage?.persist() // otherwise a browser that is short of room may clear the only copy
  return project
}

async function describe(id: string, revision: number, tree: StoredTree): Promise<Tree> {
  const withText = async (file: StoredFile) => {
    const content = file.size <= editableSize ? decode(new Uint8Array(await (await contentNamed(id, file.digest)).arrayBuffer())) : undefined
    const text = { 'utf-8': content?.text, 'utf-8-bom': `\uFEFF${content?.text}` }[content?.encoding as string]
    return { ...file, text }
  }
  return { ...tree, revision, files: await Promise.all(tree.files.map(withText)) }
}

async function save(id: string, { base, changes, entry, others, message = '' }: Save): Promise<Revision> {
  const old = await treeOf(await headOf(id), base)
  const files = new Map(old.files.map((file) => [file.path, file]))
  for (const { path, text, digest, executable = files.get(path)?.executable ?? false } of changes) {
    if (text !== undefined) files.set(path, { path, executable, ...(await store(id, new Blob([text]))) })
    else if (digest) files.set(path, { path, executable, digest, size: (await contentNamed(id, digest)).size })
    else files.delete(path)
  }
  const tree = await addPart(id, { entry: entry ?? old.entry, others: others ?? old.others, meta: old.meta, files: [...files.values()] })
  const revision = { number: base + 1, author: '', message, createdAt: new Date().toISOString(), tree }
  await changeHead(id, (head) => {
    if (head.revision !== base) throw refuse(409, 'stale-revision', 'The project has changed in another tab.')
    return { ...head, revision: revision.number, updatedAt: revision.createdAt, revisions: [...head.revisions, revision] }
  })
  return revision
}
