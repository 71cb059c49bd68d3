import { Check, X } from 'lucide-react'
import type { Card, Draft, NamedText } from '../../generated/core'
import { IconButton } from '../../ui/IconButton'
import { CategoryGlyph } from '../CategoryGlyph'
import { usePreview } from './usePreview'

/** The values of a resolved node, and why each of its requirements got the target that it has. */
export function NodeDetails({ card, values, onClose }: { card: Card; values: Draft[]; onClose(): void }) {
  const { reply, busy } = usePreview('Explain', { values, node: card.name })
  return (
    <section className="preview-side node-details" aria-label={`Resolved values of ${card.name}`} aria-busy={busy}>
      <section>
        <header>
          <CategoryGlyph category={card.category} small />
          <h2 className="truncated spacer">{card.name}</h2>
          <IconButton icon={X} label="Close the details" onClick={onClose} />
        </header>
        {reply?.properties.length === 0 && reply.matches.length === 0 && <p className="muted">It has no properties and no requirements.</p>}
      </section>
      {reply?.matches.map(({ requirement, reasons, omitted }, index) => (
        <section key={index}>
          <h3>Requirement {requirement}</h3>
          {reasons.map(({ node, chosen, text }, row) => (
            <p key={row} className="reason">
              {chosen ? <Check className="tone-success" aria-label="Chosen" /> : <X className="faint" aria-label="Passed over" />}
              <span className="muted">
                <strong>{node}</strong>: {text}
              </span>
            </p>
          ))}
          {omitted > 0 && <p className="faint">and {omitted} more</p>}
        </section>
      ))}
      {reply && reply.properties.length > 0 && <Values title="Properties" values={reply.properties} />}
    </section>
  )
}

export function Values({ title, values }: { title: string; values: NamedText[] }) {
  return (
    <section>
      <h3>{title}</h3>
      <dl className="resolved-values">
        {values.map(({ name, text }) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </section>
  )
}
