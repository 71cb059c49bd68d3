import { createContext } from 'react'

/** Set while the cards are too small for anything on them to be read. */
export const Distant = createContext(false)

/** What the buttons on cards and lines do. A picture that is only looked at has none. */
export const CardActions = createContext<{ open?(node: string): void; disconnect?(link: string): void }>({})
