import { useId } from 'react'

type Option = { label: string; help: string }

/** Offers a few options, each with a line that explains it. */
export function RadioList<T extends Option>({ options, chosen, onChoose }: { options: T[]; chosen?: T; onChoose(option: NoInfer<T>): void }) {
  const name = useId()
  return (
    <div className={options.length > 5 ? 'radio-list columns' : 'radio-list'}>
      {options.map((option) => (
        <label key={option.label}>
          <input type="radio" name={name} required checked={option.label === chosen?.label} onChange={() => onChoose(option)} />
          <span className="field-label">{option.label}</span>
          <span className="field-help">{option.help}</span>
        </label>
      ))}
    </div>
  )
}
