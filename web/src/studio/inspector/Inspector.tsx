import { ChevronsDownUp, ChevronsUpDown, ChevronUp, SlidersHorizontal, X } from 'lucide-react'
import { useEffect, useState } from 'react'
import { UploaderContext } from '../../fields/FileBox'
import { IconButton } from '../../ui/IconButton'
import { useSession, useStudio } from '../state/context'
import { keyOf, openApart, openSheet, selectedNode, usePlace } from './place'
import { SheetView } from './SheetView'
import { uploaderFor } from './upload'
import './inspector.css'
import './terms.css'

/** Shows the sheet that was opened, else that of the selected node, else a bar that opens the file's. */
export function Inspector() {
  const session = useSession()
  const node = useStudio(selectedNode)
  const drawn = useStudio((state) => state.drawn)
  const address = usePlace((place) => (place.node === node ? place.address : undefined))
  const [tall, setTall] = useState(false)
  useEffect(() => () => usePlace.setState((place) => (place.node === node ? { address: undefined } : place)), [node])

  if (!address && !node) {
    return (
      <button className="inspector-bar" onClick={() => openSheet(session, [drawn])}>
        <SlidersHorizontal />
        <span className="truncated spacer">Inputs, outputs, policies and types</span>
        <ChevronUp />
      </button>
    )
  }
  return (
    <section className="inspector" aria-label="Inspector" data-tall={tall}>
      <UploaderContext value={uploaderFor(session)}>
        <SheetView key={address ? keyOf(address) : node} sheetRef={{ address, node }}>
          <IconButton icon={tall ? ChevronsDownUp : ChevronsUpDown} label={tall ? 'Show more of the text' : 'Enlarge the inspector'} onClick={() => setTall(!tall)} />
          <IconButton icon={X} label="Close the inspector" onClick={() => openApart(session, undefined)} />
        </SheetView>
      </UploaderContext>
    </section>
  )
}
