import type { Draft, Field } from '../generated/core'

// Controls that hold nothing leave a field to its default, so an empty value is written out.
const spellings: Partial<Record<Field['control'], string>> = { text: '""', list: '[]', map: '{}' }

export const emptyValue = ({ control }: Field): Draft => ({ text: spellings[control], yaml: true })

export const isEmptyValue = ({ control }: Field, draft?: Draft) => draft?.yaml === true && draft.text === spellings[control]
