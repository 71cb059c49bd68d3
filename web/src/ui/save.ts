export const follow = (href: string, download = '') => Object.assign(document.createElement('a'), { href, download }).click()

export function saveAs(name: string, data: Uint8Array | Blob) {
  const address = URL.createObjectURL(new Blob([data as BlobPart]))
  follow(address, name)
  setTimeout(() => URL.revokeObjectURL(address), 60_000)
}
