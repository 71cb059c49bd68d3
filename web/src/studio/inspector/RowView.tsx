import { ChevronRight, Link2, Plus, RotateCcw, TextCursorInput, Trash2 } from 'lucide-react'
import { Fragment, useId, useRef, useState } from 'react'
import { FieldControl } from '../../fields/FieldControl'
import type { Draft, Row, Setting } from '../../generated/core'
import { IconButton } from '../../ui/IconButton'
import { report } from '../../ui/Toasts'
import { useSession } from '../state/context'
import { openSheet, revise } from './place'
import { RemarkView } from './RemarkView'
import { SourcePicker } from './SourcePicker'
import { useDraft } from './useDraft'

export function RowView({ row }: { row: Row }) {
  return row.setting ? <SettingRow row={row} setting={row.setting} /> : <LinkRow row={row} />
}

function LinkRow({ row }: { row: Row }) {
  const session = useSession()
  return (
    <div className="setting" data-property={row.name}>
      <button className="row-opener" data-opener title={row.description} onClick={() => openSheet(session, row.address)}>
        <span className={row.written ? 'truncated assigned' : 'truncated'}>{row.name}</span>
        <span className="faint truncated spacer">{[row.summary, row.origin && `from ${row.origin}`].filter(Boolean).join(' · ')}</span>
        <ChevronRight />
      </button>
      <div className="row-actions">
        <Remover row={row} />
      </div>
      <RemarkView remark={row.problem} />
    </div>
  )
}

function Remover({ row, onRemove }: { row: Row; onRemove?(): void }) {
  const session = useSession()
  const remove = () => {
    onRemove?.()
    revise(session, { address: row.address }).catch(report)
  }
  return row.written && <IconButton icon={row.declared ? Trash2 : RotateCcw} label={`${row.declared ? 'Delete' : 'Reset'} ${row.name}`} onClick={remove} />
}

function SettingRow({ row, setting }: { row: Row; setting: Setting }) {
  const id = useId()
  const element = useRef<HTMLDivElement>(null)
  const session = useSession()
  const { value, typing, refusal, change, forget } = useDraft(setting)
  // Whether sources are on offer for the whole value, or the position of the item that they are for.
  const [binding, setBinding] = useState<boolean | number>(false)
  const [unfolded, setUnfolded] = useState(false)
  const { field } = setting
  // Nested data that is not needed would push all else out of sight.
  const folded = field.control === 'record' && !value && !field.required && !field.default && !unfolded
  const problem = refusal ? { message: refusal } : row.problem
  const errorId = problem && !problem.warning ? `${id}-error` : undefined
  const facts = [row.summary, !value && field.default && field.control !== 'choice' && 'default', row.origin && `from ${row.origin}`].filter(Boolean).join(' · ')
  const refocus = () => requestAnimationFrame(() => element.current?.querySelector<HTMLElement>('input, select, button')?.focus())
  const closePicker = () => {
    setBinding(false)
    refocus()
  }
  const items = (value ?? field.default)?.items ?? []
  const item = typeof binding === 'number' ? items[binding] : undefined
  const bound = item ?? value
  const bind = (source: Draft, settled: boolean) => change(item ? { items: items.with(Number(binding), { ...source, key: item.key }) } : source, settled)
  const unfold = () => {
    setUnfolded(true)
    refocus()
  }
  const promote = () => {
    forget()
    revise(session, { address: setting.address, promote: true }).catch(report)
  }
  return (
    <div className="setting" data-property={row.name} ref={element}>
      <label htmlFor={id} className={row.written ? 'assigned' : undefined} title={[field.type, row.description, ...(field.rules ?? [])].filter(Boolean).join('\n')}>
        {row.name.split(/(?<=[_.])/).map((word, index) => (
          <Fragment key={index}>
            {word}
            <wbr />
          </Fragment>
        ))}
        {field.required && !setting.value && <span className="tone-error" title="Required"> *</span>}
      </label>
      {setting.binding && !typing ? (
        <button id={id} className="binding" aria-describedby={errorId} aria-expanded={binding === true} onClick={() => setBinding(binding !== true)}>
          <Link2 />
          <span className="truncated">{setting.binding}</span>
        </button>
      ) : folded ? (
        <button id={id} className="button quiet unfold" aria-label={`Fill in ${row.name}`} onClick={unfold}>
          <Plus /> Fill in
        </button>
      ) : (
        <FieldControl id={id} field={field} value={value} errorId={errorId} onChange={change} onBindItem={setting.bindable ? setBinding : undefined} />
      )}
      <div className="row-actions">
        {setting.promotable && <IconButton icon={TextCursorInput} label={`Make ${row.name} an input`} onClick={promote} />}
        {setting.bindable && !setting.binding && <IconButton icon={Link2} label={`Bind ${row.name}`} aria-expanded={binding === true} onClick={() => setBinding(binding !== true)} />}
        <Remover row={row} onRemove={forget} />
        {row.opens && <IconButton icon={ChevronRight} label={`Open ${row.name}`} data-opener onClick={() => openSheet(session, row.address)} />}
      </div>
      {(binding === true || item) && (
        <SourcePicker
          name={row.name}
          address={setting.address}
          item={!!item}
          onClose={closePicker}
          onPick={(source) => bind(source, true)}
          onFormula={() => bind(bound?.yaml ? bound : { yaml: true }, false)}
        />
      )}
      {problem ? (
        <RemarkView remark={problem} id={errorId} />
      ) : (
        (facts || row.description) && (
          <p className="field-help faint two-lines">
            {facts && <span className="facts">{facts}</span>}
            {facts && row.description && ' — '}
            {row.description}
          </p>
        )
      )}
    </div>
  )
}
