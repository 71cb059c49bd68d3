import { type ReactNode, useState } from 'react'
import { report } from './Toasts'

type ListPage<T> = { items: T[]; next?: string }

type Props<T> = { label: string; first: ListPage<T>; fetchPage(after: string): Promise<ListPage<T>>; children(item: T): ReactNode }

/** A list that shows its first page, and the others on request. */
export function PagedList<T extends { id: string }>({ label, first, fetchPage, children }: Props<T>) {
  const [grown, setGrown] = useState({ first, ...first })
  const { items, next } = grown.first === first ? grown : first
  const showMore = (after: string) =>
    fetchPage(after).then((page) => setGrown({ first, items: [...items, ...page.items], next: page.next }), report)
  return (
    <>
      <ul className="panel rows" aria-label={label}>
        {items.map((item) => (
          <li key={item.id}>{children(item)}</li>
        ))}
      </ul>
      {next && (
        <button className="button more" onClick={() => showMore(next)}>
          Show more
        </button>
      )}
    </>
  )
}
