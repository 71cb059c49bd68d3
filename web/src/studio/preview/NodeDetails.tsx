import { Check, X } from 'lucide-react'
import type { Card, Draft, Match, NamedText, Reason } from '../../generated/core'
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
          <CategoryGlyph category={card.category} icon={card.icon} small />
          <h2 className="truncated spacer">{card.name}</h2>
          <IconButton icon={X} label="Close the details" onClick={onClose} />
        </header>
        {reply?.properties.length === 0 && reply.matches.length === 0 && <p className="muted">It has no properties and no requirements.</p>}
      </section>
      {reply?.matches.map((match, index) => (
        <Reasons key={index} {...match} />
      ))}
      {reply && reply.properties.length > 0 && <Values title="Properties" values={reply.properties} />}
    </section>
  )
}

function Reasons({ requirement, reasons, omitted }: Match) {
  const [chosen, misses] = [reasons.filter((reason) => reason.chosen), reasons.filter((reason) => !reason.chosen)]
  const row = (reason: Reason, index: number) => (
    <p key={index} className="reason">
      {reason.chosen ? <Check className="tone-success" /> : <X className="faint" />}
      <span className="muted">
        <strong>{reason.node}</strong>: {reason.text}
      </span>
    </p>
  )
  return (
    <section>
      <h3>Requirement {requirement}</h3>
      {chosen.map(row)}
      {misses.length > 0 && (
        <details open={chosen.length === 0}>
          <summary className="muted">{misses.length + omitted} passed over</summary>
          {misses.map(row)}
          {omitted > 0 && <p className="faint">and {omitted} more</p>}
        </details>
      )}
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
