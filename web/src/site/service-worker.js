// Keeps the application's files, so that the studio can be reloaded while its server is down. The build puts
// `version` and `files` above this text. Requests to the API are left alone.

const prefix = `libretto ${registration.scope} `
const addresses = new Set(files.map((file) => new URL(file, registration.scope).href))

const kept = (address) => caches.match(address, { cacheName: prefix + version, ignoreVary: true })

async function keepAll() {
  await (await caches.open(prefix + version)).addAll([...addresses])
  await skipWaiting()
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== prefix + version)
  await Promise.all(older.map((name) => caches.delete(name)))
  await clients.claim()
}

/** The page comes from the server if it can, so that a new version is seen at once. */
async function page(request) {
  const response = await fetch(request).catch(() => Response.error())
  return response.type === 'error' || response.status >= 500 ? ((await kept(registration.scope)) ?? response) : response
}

addEventListener('install', (event) => event.waitUntil(keepAll()))
addEventListener('activate', (event) => event.waitUntil(dropOlder()))
addEventListener('fetch', (event) => {
  const { request } = event
  const [address] = request.url.split('#')
  if (request.method !== 'GET') return
  if ([registration.scope, `${registration.scope}index.html`].includes(address)) event.respondWith(page(request))
  else if (addresses.has(address)) event.respondWith(kept(address).then((response) => response ?? fetch(request)))
})
