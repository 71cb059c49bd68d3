import type { Registration, ResourceValues } from '../generated/wire'

export type Entry = { name: string; text: string; isJSON: boolean; isAttribute: boolean; isSecret: boolean }

/** A resource or one of its capabilities, as it is typed. */
export type Described = { name: string; types: string; entries: Entry[] }

function valueOf({ name, text, isJSON }: Entry): unknown {
  try {
    return isJSON ? JSON.parse(text) : text
  } catch {
    throw new Error(`The value of “${name}” is not JSON.`)
  }
}

function byName<Item extends { name: string }, Value>(items: Item[], convert: (item: Item) => Value): Record<string, Value> {
  const twice = items.find(({ name }, i) => items.findIndex((other) => other.name === name) < i)
  if (twice) throw new Error(`“${twice.name}” is there twice.`)
  return Object.fromEntries(items.map((item) => [item.name, convert(item)]))
}

function valuesOf({ types, entries }: Described): ResourceValues {
  const { properties = [], attributes = [] } = Object.groupBy(entries, ({ isAttribute }) => (isAttribute ? 'attributes' : 'properties'))
  return { types: types.split(/[\s,]+/).filter(Boolean), properties: byName(properties, valueOf), attributes: byName(attributes, valueOf) }
}

export function registrationOf(resource: Described, capabilities: Described[]): Registration {
  const secrets = [resource, ...capabilities].flatMap(({ entries }) => entries.filter(({ isSecret }) => isSecret).map(({ name }) => name))
  return { name: resource.name, ...valuesOf(resource), capabilities: byName(capabilities, valuesOf), secrets }
}
