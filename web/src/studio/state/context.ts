import { createContext, useContext } from 'react'
import { useStore } from 'zustand'
import type { Session, State } from './Session'

export const SessionContext = createContext<Session | undefined>(undefined)

export const useSession = () => useContext(SessionContext)!

export const useStudio = <T>(select: (state: State) => T) => useStore(useSession().store, select)

/** Gives an object that stands for the design as it was last checked, and is another after each change. */
export const designOf = (state: State): object | undefined => state.extents

export const useDesign = () => useStudio(designOf)
