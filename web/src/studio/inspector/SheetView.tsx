import { ChevronLeft, Pencil, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Address, Section, Sheet, SheetRef } from '../../generated/core'
import { Prompt } from '../../ui/Dialog'
import { IconButton } from '../../ui/IconButton'
import { report } from '../../ui/Toasts'
import { useSession, useStudio } from '../state/context'
import { perform } from '../state/edits'
import { renameAt, renameNode } from '../state/rename'
import { useAnswer } from '../state/useAnswer'
import { Adders } from './Adders'
import { keyOf, openApart, openSheet, revise } from './place'
import { RemarkView } from './RemarkView'
import { RowView } from './RowView'

/** The button that opened a sheet is gone with the last one, so the keyboard goes on from the title. */
const takeFocus = (title: HTMLElement | null) => title?.focus()

export function SheetView({ sheetRef, children }: { sheetRef: SheetRef; children: ReactNode }) {
  const broken = useStudio((state) => state.broken)
  const sheet = useAnswer('Inspect', sheetRef)
  const [showRare, setShowRare] = useState(false)
  const rare = sheet?.sections.filter((section) => section.rare) ?? []
  return (
    <>
      <div className="pane-head">
        {sheet?.trail.length ? <Head sheet={sheet} opened={!!sheetRef.address} /> : <span className="spacer" />}
        {children}
      </div>
      <div className="scroller">
        {sheet && (
          <fieldset disabled={broken}>
            {sheet.description && <p className="inspector-note">{sheet.description}</p>}
            <RemarkView remark={sheet.problem} className="inspector-note" />
            {sheet.sections.map((section, index) => (showRare || !section.rare) && <SectionView key={index} section={section} />)}
            {rare.length > 0 && !showRare && (
              <button className="button quiet inspector-more" onClick={() => setShowRare(true)}>
                <span className="truncated">More: {rare.map(({ title }) => title.toLowerCase()).join(', ')}</span>
              </button>
            )}
          </fieldset>
        )}
      </div>
    </>
  )
}

function Head({ sheet, opened }: { sheet: Sheet; opened: boolean }) {
  const session = useSession()
  const [renaming, setRenaming] = useState(false)
  const { title, address } = sheet.trail.at(-1)!
  const above = sheet.trail.slice(0, -1)
  const back = (to: Address) => (to.length === 1 ? openApart : openSheet)(session, to)
  const remove = () =>
    sheet.node ? perform(session, { remove: { nodes: [sheet.node], links: [] } }) : revise(session, { address }).then(() => back(above.at(-1)!.address), report)
  const rename = async (name: string) => {
    if (name === title) return
    if (sheet.node) return renameNode(session, sheet.node, name)
    await renameAt(session, { file: address[0]!, offset: sheet.nameAt! }, name)
    openSheet(session, address.with(-1, name))
  }
  return (
    <>
      {above.length > 0 && <IconButton icon={ChevronLeft} label={`Back to ${above.at(-1)!.title}`} onClick={() => back(above.at(-1)!.address)} />}
      <nav className="trail" aria-label="Place in the file">
        {above.slice(1).map((crumb) => (
          <button key={keyOf(crumb.address)} className="truncated" onClick={() => back(crumb.address)}>
            {crumb.title}
          </button>
        ))}
        <h2 className="truncated" tabIndex={-1} ref={opened ? takeFocus : undefined}>
          {title}
        </h2>
        {sheet.kind !== title && <span className="faint truncated">{sheet.kind}</span>}
      </nav>
      {sheet.nameAt !== undefined && <IconButton icon={Pencil} label={`Rename ${title}`} onClick={() => setRenaming(true)} />}
      {sheet.removable && <IconButton icon={Trash2} label={`Delete ${title}`} onClick={remove} />}
      {renaming && <Prompt title={`Rename ${title}`} label="New name" action="Rename" initial={title} onSubmit={rename} onClose={() => setRenaming(false)} />}
    </>
  )
}

function SectionView({ section }: { section: Section }) {
  return (
    <section className="sheet-section" data-section={section.title}>
      <Adders adders={section.adders}>
        <h3 className="spacer">{section.title}</h3>
      </Adders>
      <RemarkView remark={section.problem} className="inspector-note" />
      {section.rows.map((row) => (
        <RowView key={keyOf(row.address)} row={row} />
      ))}
    </section>
  )
}
