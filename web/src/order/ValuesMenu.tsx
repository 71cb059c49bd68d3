import { Download, Upload } from 'lucide-react'
import { useState } from 'react'
import { fromBase64, toBase64 } from '../project/encoding'
import type { Command } from '../ui/commands'
import { FilePicker } from '../ui/FilePicker'
import { plural } from '../ui/format'
import { Menu } from '../ui/Menu'
import { saveAs } from '../ui/save'
import { inform, report } from '../ui/Toasts'
import { draftOf, same } from './drafts'
import type { Answers } from './useAnswers'

/** The size of a request to the server, which no larger file of values would fit. */
const maxSize = 1 << 20

async function load(answers: Answers, file: File) {
  if (file.size > maxSize) throw new Error('A file of values may have at most 1 MB.')
  const { form } = answers
  const { values, strays } = await answers.ask('LoadValues', { data: toBase64(new Uint8Array(await file.arrayBuffer())) })
  const free = values.filter(({ key }) => !form.locked.includes(key!))
  const locked = form.fields.filter(({ name }) => form.locked.includes(name) && draftOf(values, name) && !same(draftOf(values, name), draftOf(form.values, name)))
  await answers.fill(free)
  const leftOut = [...strays, ...locked.map(({ label }) => `“${label}” is locked`)]
  inform(`Filled in ${plural(free.length, 'value')}.${leftOut.length > 0 ? ` Left out: ${leftOut.join('; ')}.` : ''}`)
}

async function save(answers: Answers, name: string, format: 'yaml' | 'json') {
  const { data } = await answers.ask('SaveValues', { values: answers.values, json: format === 'json' })
  saveAs(`${name}.${format}`, fromBase64(data))
}

/** Loads the values of a form from a file, and saves them to one. */
export function ValuesMenu({ answers, name, more = [] }: { answers: Answers; name: string; more?: Command[] }) {
  const [at, setAt] = useState<DOMRect>()
  const commands: Command[] = [
    { label: 'As YAML, without secrets', run: () => save(answers, name, 'yaml').catch(report) },
    { label: 'As JSON, without secrets', run: () => save(answers, name, 'json').catch(report) },
    ...more,
  ]
  return (
    <div className="actions values-menu">
      <FilePicker label="Load values" className="button quiet" onPick={([file]) => file && load(answers, file).catch(report)}>
        <Upload /> Load values
      </FilePicker>
      <button type="button" className="button quiet" aria-haspopup="menu" onClick={({ currentTarget }) => setAt(currentTarget.getBoundingClientRect())}>
        <Download /> Save values
      </button>
      {at && <Menu at={{ x: at.left, y: at.bottom + 4 }} commands={commands} onClose={() => setAt(undefined)} />}
    </div>
  )
}
