import type { Remark } from '../../generated/core'
import { capitalized } from '../../ui/format'

export function RemarkView({ remark, id, className = '' }: { remark?: Remark; id?: string; className?: string }) {
  return (
    remark && (
      <p id={id} className={`field-error ${className}`} data-warning={remark.warning}>
        {capitalized(remark.message)}
      </p>
    )
  )
}
