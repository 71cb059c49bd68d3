import { fileSize } from '../ui/format'

/** Takes apart a day with an optional time, or an empty text. It gives nothing for what a date control cannot hold. */
export function instantOf(text: string) {
  const parts = /^(?:(\d{4,6}-\d\d-\d\d)(?:T(\d\d:\d\d)(?::00|(:\d\d(?:\.\d{1,3})?))(Z|[+-]\d\d:\d\d))?)?$/.exec(text)
  if (!parts) return undefined
  const [, day = '', minute = '', seconds = '', zone = 'Z'] = parts
  return { day, time: minute + seconds, zone }
}

export const zoneInWords = (zone: string) => (zone === 'Z' ? 'UTC' : zone)

export function instantInWords(text: string): string {
  const instant = instantOf(text)
  return instant?.time ? `${instant.day} ${instant.time} ${zoneInWords(instant.zone)}` : text
}

export const fileInWords = (base64: string) => `A file of ${fileSize(Math.floor((base64.replace(/[\s=]/g, '').length * 3) / 4))}`
