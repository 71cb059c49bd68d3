import { ArrowUp, Plus, X } from 'lucide-react'
import { FieldControl, withItem } from '../../fields/FieldControl'
import type { ControlProps } from '../../fields/simple'
import { IconButton } from '../../ui/IconButton'

/** The comparisons of a condition that must all hold, each on a line. */
export function Rules({ id, field, value, onChange }: ControlProps) {
  const rows = value?.items ?? []
  // A rule without a test cannot be written, so a new one starts with the first.
  const fresh = { items: [{ key: 'test', text: field.fields?.find(({ name }) => name === 'test')?.choices?.[0] }] }
  const raise = (index: number) => onChange({ items: rows.toSpliced(index - 1, 2, rows[index]!, rows[index - 1]!) }, true)
  return (
    <div className="rules" role="group" aria-label={field.label}>
      {rows.map(({ items = [] }, index) => (
        <div key={index} className="rule">
          <div>
            {field.fields?.map((part) => (
              <FieldControl
                key={part.name}
                field={{ ...part, label: `${part.label} of rule ${index + 1}`, unset: `${part.label}…` }}
                value={items.find((item) => item.key === part.name)}
                onChange={(draft, settled) => onChange({ items: rows.with(index, { items: withItem(items, part.name, draft) }) }, settled)}
              />
            ))}
          </div>
          {rows.length > 1 && <IconButton icon={ArrowUp} label={`Move rule ${index + 1} up`} disabled={index === 0} onClick={() => raise(index)} />}
          <IconButton icon={X} label={`Remove rule ${index + 1}`} onClick={() => onChange({ items: rows.toSpliced(index, 1) }, true)} />
        </div>
      ))}
      <button id={id} type="button" className="button quiet" aria-label={`Add a rule to ${field.label}`} onClick={() => onChange({ items: [...rows, fresh] }, false)}>
        <Plus /> Add a rule
      </button>
    </div>
  )
}
