import type { ComponentType } from 'react'
import { CanvasView } from './canvas/CanvasView'
import { FileList } from './FileList'
import { Workflows } from './inspector/Workflows'
import { PaletteList } from './PaletteList'
import { PreviewView } from './preview/PreviewView'

/** A tab of the page. Its view is mounted while the tab is chosen, in a flex column that it should fill. */
export type Panel = {
  title: string
  View: ComponentType
  /** Set if it takes the room of the left column too. */
  wide?: boolean
}

/** The tabs of the narrow column on the left. */
export const sidePanels: Panel[] = [
  { title: 'Node types', View: PaletteList },
  { title: 'Files', View: FileList },
]

/** The tabs of the middle of the page. */
export const stagePanels: Panel[] = [
  { title: 'Design', View: CanvasView },
  { title: 'Preview', View: PreviewView, wide: true },
  { title: 'Workflows', View: Workflows },
]
