import { ChevronDown, ChevronUp, CircleAlert, CircleCheck, LoaderCircle, TriangleAlert, WandSparkles, X } from 'lucide-react'
import { useState } from 'react'
import type { Problem } from '../generated/core'
import { folderOf } from '../project/files'
import { capitalized, plural } from '../ui/format'
import { IconButton } from '../ui/IconButton'
import { useSession, useStudio } from './state/context'
import { applyRemedies, reveal } from './state/edits'
import { UploadButton } from './UploadButton'

/** Rendering thousands of rows would slow typing down, and nobody reads that far. */
const shownAtMost = 200

const isError = ({ report }: Problem) => report.severity === 'error'
const isUrgent = ({ report }: Problem) => report.code === 'retyped-node'
const remedyOf = ({ report, remedy }: Problem) => remedy && `${report.code} ${remedy.title}`

export function ProblemList() {
  const problems = useStudio((state) => state.problems)
  const checked = useStudio((state) => state.checked && !state.importing)
  const [chosen, setExpanded] = useState<boolean>()
  const errors = problems.filter(isError)
  // Warnings alone are not worth the room that the list takes from the canvas, unless data is at stake.
  const expanded = chosen ?? (errors.length > 0 || problems.some(isUrgent))
  const ordered = [...problems.filter(isUrgent), ...errors, ...problems.filter((problem) => !isError(problem) && !isUrgent(problem))]
  const alike = Map.groupBy(expanded ? ordered : [], remedyOf)
  return (
    <section className="problems" aria-label="Problems" aria-busy={!checked}>
      <div className="problems-head">
        <span role="status">
          <Summary errors={errors.length} warnings={problems.length - errors.length} />
        </span>
        {problems.length > 0 && (
          <IconButton icon={expanded ? ChevronDown : ChevronUp} label={expanded ? 'Hide the problems' : 'Show the problems'} onClick={() => setExpanded(!expanded)} />
        )}
      </div>
      {expanded && problems.length > 0 && (
        <ul>
          {ordered.slice(0, shownAtMost).map((problem, index) => (
            <Row key={index} problem={problem} alike={alike.get(remedyOf(problem))!} />
          ))}
          {problems.length > shownAtMost && <li className="faint">and {problems.length - shownAtMost} more</li>}
        </ul>
      )}
    </section>
  )
}

function Summary({ errors, warnings }: { errors: number; warnings: number }) {
  const failure = useStudio((state) => state.checkerFailure)
  const waiting = useStudio((state) => (state.importing ? 'Loading imports' : !state.canvas && !state.broken && 'Starting the checker'))
  if (failure) return <span className="tone-error">{failure}</span>
  if (waiting) {
    return (
      <span>
        <LoaderCircle className="spin" /> {waiting}
      </span>
    )
  }
  return (
    <>
      {errors + warnings === 0 && (
        <span>
          <CircleCheck className="tone-success" /> No problems
        </span>
      )}
      {errors > 0 && (
        <span className="tone-error">
          <CircleAlert /> {plural(errors, 'error')}
        </span>
      )}
      {warnings > 0 && (
        <span className="tone-warning">
          <TriangleAlert /> {plural(warnings, 'warning')}
        </span>
      )}
    </>
  )
}

/** Alike are all the problems that have the same remedy. The first of them offers to mend them all. */
function Row({ problem, alike }: { problem: Problem; alike: Problem[] }) {
  const session = useSession()
  const { report, range, node, remedy } = problem
  const show = () => {
    if (node) session.store.setState({ selection: { nodes: [node], links: [] } })
    reveal(session, report.file, range, true)
  }
  return (
    <li data-code={report.code}>
      <button className="problem" onClick={show}>
        {isError(problem) ? <CircleAlert className="tone-error" /> : <TriangleAlert className="tone-warning" />}
        <span>
          {report.message} {report.file && <span className="faint problem-place">{`${report.file}:${report.line}`}</span>}
        </span>
      </button>
      {remedy && (
        <button className="button" title={remedy.title} onClick={() => applyRemedies(session, [problem])}>
          <WandSparkles /> <span className="truncated">{capitalized(remedy.title)}</span>
        </button>
      )}
      {remedy && alike.length > 1 && alike[0] === problem && (
        <button className="button" title={`${capitalized(remedy.title)} in all ${alike.length} places`} onClick={() => applyRemedies(session, alike)}>
          All {alike.length}
        </button>
      )}
      {report.code === 'import-failed' && !remedy && session.state.source.files.has(report.file) && <UploadButton label={`Upload what ${report.file} imports`} folder={folderOf(report.file)} />}
      {isUrgent(problem) && <IconButton icon={X} label="Dismiss: it is a new node" onClick={() => session.releases.dismiss(problem)} />}
    </li>
  )
}
