import { createContext } from 'react'

/** What the buttons on cards and lines do. A picture that is only looked at has none. */
export const CardActions = createContext<{ open?(node: string): void; disconnect?(link: string): void }>({})
