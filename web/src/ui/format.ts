export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error))

export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1)

export function fileSize(size: number): string {
  if (size < 1000) return `${size} B`
  const power = Math.min(Math.floor(Math.log10(size) / 3), 4)
  return `${(size / 1000 ** power).toFixed(1)} ${' kMGT'[power]}B`
}

const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' })

export function ago(time: string): string {
  const minutes = Math.round((Date.now() - Date.parse(time)) / 60_000)
  if (minutes < 1) return 'just now'
  if (minutes < 60) return relative.format(-minutes, 'minute')
  if (minutes < 24 * 60) return relative.format(-Math.round(minutes / 60), 'hour')
  return `on ${new Date(time).toLocaleDateString('en', { dateStyle: 'medium' })}`
}

export function duration(from: string, to: string): string {
  const milliseconds = Date.parse(to) - Date.parse(from)
  return milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`
}

/** Shows a JSON value: a string as it is, and anything else as JSON. */
export const valueText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value))

const named = 6

/** Lists names in a sentence, and only counts the rest of many. */
export const someOf = (names: string[]) => new Intl.ListFormat('en').format(names.length > named + 1 ? [...names.slice(0, named), `${names.length - named} more`] : names)
