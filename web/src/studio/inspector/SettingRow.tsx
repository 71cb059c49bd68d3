import { ChevronRight, Link2, Plus, SquareFunction, TextCursorInput } from 'lucide-react'
import { Fragment, useId, useRef, useState } from 'react'
import { FieldControl } from '../../fields/FieldControl'
import type { Row, Setting } from '../../generated/core'
import { IconButton } from '../../ui/IconButton'
import { report } from '../../ui/Toasts'
import { useSession } from '../state/context'
import { KeyBox, useKey } from './KeyBox'
import { openSheet, revise } from './place'
import { RemarkView } from './RemarkView'
import { Raiser, Remover } from './rowButtons'
import { Rules } from './Rules'
import { SourcePicker } from './SourcePicker'
import { useDraft } from './useDraft'

/** A row is known by its name, by its place in a list or call, or by a key that can be edited. */
type Form = 'named' | 'item' | 'keyed'

const formOfTerms = (setting: Setting): Form => (setting.function || setting.field.control === 'list' ? 'item' : setting.field.control === 'map' ? 'keyed' : 'named')

/** A name of more letters than this gets a line of its own. */
const longName = 16

/** A value with its control, or with a row for each of its terms. Within is the row of which this one is a term. */
export function SettingRow({ row, setting, within }: { row: Row; setting: Setting; within?: Row }) {
  const id = useId()
  const element = useRef<HTMLDivElement>(null)
  const session = useSession()
  const form = within ? formOfTerms(within.setting!) : 'named'
  const [key, setKey] = useKey(row)
  const { value, typing, refusal, change, forget } = useDraft(setting, form === 'keyed' && !row.written ? key : undefined)
  const [picking, setPicking] = useState<'source' | 'function'>()
  const [unfolded, setUnfolded] = useState(false)
  if (unfolded && row.written) setUnfolded(false)
  const { field } = setting
  const problem = refusal ? { message: refusal } : row.problem
  const errorId = problem && !problem.warning ? `${id}-error` : undefined
  const focus = (selector: string) => requestAnimationFrame(() => element.current?.querySelector<HTMLElement>(selector)?.focus())
  const unfold = () => {
    setUnfolded(true)
    focus('input, select, button')
  }
  if (row.spare && !unfolded) {
    const call = within!.setting!.function
    const words = call ? `Add a ${field.unset}` : 'Add'
    return (
      <div className="spare" ref={element}>
        <button className="button quiet" aria-label={`${words} to ${call ?? within!.name}`} onClick={unfold}>
          <Plus /> {words}
        </button>
      </div>
    )
  }

  // Nested data that is not needed would push all else out of sight.
  const folded = field.control === 'record' && !value && !field.required && !field.default && !unfolded
  // An entry that has terms is written as soon as it has a key, and filled in afterwards.
  const awaitsKey = form === 'keyed' && !row.written && ['list', 'map', 'record'].includes(field.control)
  const terms = typing || folded ? undefined : setting.terms
  const settleKey = () => {
    if (row.written) revise(session, { address: row.address, key }).catch(report)
    else if (value || awaitsKey) change(value ?? { items: [] }, true)
  }
  const promote = () => {
    forget()
    revise(session, { address: setting.address, promote: true }).catch(report)
  }
  const toggle = (what: typeof picking) => ({ 'aria-expanded': picking === what, onClick: () => setPicking(picking === what ? undefined : what) })
  const control = () => {
    if (!typing && (setting.binding || setting.function)) {
      const Icon = setting.function ? SquareFunction : Link2
      const text = setting.function ?? setting.binding
      return (
        <button id={id} className="binding" title={text} aria-describedby={errorId} {...toggle(setting.function ? 'function' : 'source')}>
          <Icon />
          <span className="truncated">{text}</span>
        </button>
      )
    }
    if (folded) {
      return (
        <button id={id} className="button quiet unfold" aria-label={`Fill in ${row.name}`} onClick={unfold}>
          <Plus /> Fill in
        </button>
      )
    }
    if (terms || awaitsKey) return undefined
    const Control = field.control === 'clauses' && !value?.yaml ? Rules : FieldControl
    return <Control id={form === 'named' ? id : undefined} field={field} value={value} errorId={errorId} onChange={change} />
  }
  return (
    <div className="setting" data-property={row.name} data-form={form} data-long={form === 'named' && row.name.length > longName ? '' : undefined} ref={element}>
      {form === 'named' && <Label id={id} row={row} setting={setting} />}
      {form === 'keyed' && <KeyBox row={row} text={key} onType={setKey} onSettle={settleKey} />}
      {control()}
      <div className="row-actions">
        {setting.promotable && <IconButton icon={TextCursorInput} label={`Make ${row.name} an input`} onClick={promote} />}
        {setting.bindable && !setting.binding && <IconButton icon={Link2} label={`Bind ${row.name}`} {...toggle('source')} />}
        <Raiser row={row} />
        <Remover row={row} onRemove={forget} />
        {row.opens && <IconButton icon={ChevronRight} label={`Open ${row.name}`} data-opener onClick={() => openSheet(session, row.address)} />}
      </div>
      {picking && (
        <SourcePicker
          name={row.name}
          address={setting.address}
          exchange={picking === 'function'}
          onPick={(source) => change(source, true)}
          onYAML={() => change(value?.yaml ? value : { yaml: true }, false)}
          onClose={() => {
            setPicking(undefined)
            focus(':scope > input.code, :scope > .row-actions > button:last-child, :scope > .binding')
          }}
        />
      )}
      {problem ? <RemarkView remark={problem} id={errorId} /> : <Help row={row} defaulted={!value && !!field.default && field.control !== 'choice'} />}
      {terms && (
        <div className="terms" role="group" aria-label={row.name}>
          {terms.map((term) => (
            <SettingRow key={term.address.at(-1)} row={term} setting={term.setting!} within={row} />
          ))}
        </div>
      )}
    </div>
  )
}

function Label({ id, row, setting: { field, value } }: { id: string; row: Row; setting: Setting }) {
  return (
    <label htmlFor={id} className={row.written ? 'assigned' : undefined} title={[field.type, row.description, ...(field.rules ?? [])].filter(Boolean).join('\n')}>
      {row.name.split(/(?<=[_.])/).map((word, index) => (
        <Fragment key={index}>
          {word}
          <wbr />
        </Fragment>
      ))}
      {field.required && !value && <span className="tone-error" title="Required"> *</span>}
    </label>
  )
}

function Help({ row, defaulted }: { row: Row; defaulted: boolean }) {
  const facts = [row.summary, defaulted && 'default', row.origin && `from ${row.origin}`].filter(Boolean).join(' · ')
  if (!facts && !row.description) return null
  return (
    <p className="field-help faint two-lines">
      {facts && <span className="facts">{facts}</span>}
      {facts && row.description && ' — '}
      {row.description}
    </p>
  )
}
