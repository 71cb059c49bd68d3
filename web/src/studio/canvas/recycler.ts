/** How to make an element, and the plain values on which it depends. */
type Recipe<T> = { id: string; inputs: unknown[]; make(): T }

export type Recycler<T> = <Item>(items: Iterable<Item>, recipeOf: (item: Item) => Recipe<T>) => T[]

/** Makes a function that gives the earlier object for each element, or list, that has not changed, which is then not redrawn. */
export function recycler<T>(): Recycler<T> {
  let earlier = new Map<string, { inputs: unknown[]; element: T }>()
  let list: T[] = []
  return (items, recipeOf) => {
    const before = earlier
    earlier = new Map()
    const elements = Array.from(items, (item) => {
      const { id, inputs, make } = recipeOf(item)
      const old = before.get(id)
      const kept = old && same(old.inputs, inputs) ? old : { inputs, element: make() }
      earlier.set(id, kept)
      return kept.element
    })
    return same(list, elements) ? list : (list = elements)
  }
}

const same = (a: unknown[], b: unknown[]) => a.length === b.length && a.every((value, index) => value === b[index])

const prints = new WeakMap<object, string>()

/** A plain value that stands for data which is never changed in place. */
export function printOf(data: object): string {
  if (!prints.has(data)) prints.set(data, JSON.stringify(data))
  return prints.get(data)!
}
