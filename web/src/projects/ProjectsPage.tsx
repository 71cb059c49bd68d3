import { ArrowRight, FolderOpen, GitBranch, Plus, Rocket, Shapes, Trash2, Upload, Workflow } from 'lucide-react'
import { useState } from 'react'
import { Link, useLocation } from 'wouter'
import { chosenTeam } from '../accounts/session'
import { TeamChoice, TeamTag } from '../accounts/TeamChoice'
import { createProject, deleteProject, importProject, listExamples, listProjects } from '../api/projects'
import type { Example, Project } from '../generated/wire'
import { dropCopy, isUnreachable } from '../project/copies'
import { standalone } from '../api/standalone'
import { Confirm, Prompt } from '../ui/Dialog'
import { Empty } from '../ui/Empty'
import { FilePicker } from '../ui/FilePicker'
import { ago } from '../ui/format'
import { IconButton } from '../ui/IconButton'
import { Loaded } from '../ui/Loaded'
import { Heading, Page } from '../accounts/Page'
import { PagedList } from '../ui/PagedList'
import { Refusal } from '../ui/Refusal'
import { useAction } from '../ui/useAction'
import { useLoad } from '../ui/useLoad'
import { GitImport } from './GitImport'
import { KeptProjects } from './KeptProjects'
import { LooseImport } from './LooseImport'
import { watched } from './Uploads'

const loadAll = () => Promise.all([listProjects(), listExamples()])

export function ProjectsPage() {
  const load = useLoad(loadAll)
  const [, navigate] = useLocation()
  const [naming, setNaming] = useState(false)
  const [fromGit, setFromGit] = useState(false)
  const [loose, setLoose] = useState<File[]>()
  const { run, busy, error } = useAction()
  const open = (project: Project) => navigate(`/projects/${project.id}`)
  const importFile = (file: File) => watched(file, (watch) => importProject(file, chosenTeam()?.id, watch))
  const onPick = (files: File[]) => (files.length > 1 ? setLoose(files) : files[0] && run(() => importFile(files[0]!).then(open)))
  const copy = (example: Example) => run(() => createProject({ team: chosenTeam()?.id, name: example.title, example: example.name }).then(open))

  return (
    <Page title="Projects">
      <Loaded load={load}>
        {([projects, examples]) => (
          <>
            <Heading title="Projects" note={standalone ? 'Draw a service and download it as a CSAR. Projects are kept in this browser only.' : 'Draw a service, then deploy it or download it as a CSAR.'}>
              <TeamChoice />
              <FilePicker className="button" label="Import TOSCA files, a CSAR or a Heat template" multiple onPick={onPick}>
                <Upload /> Import
              </FilePicker>
              <button className="button" hidden={standalone} onClick={() => setFromGit(true)}>
                <GitBranch /> From git
              </button>
              <button className="button primary" onClick={() => setNaming(true)}>
                <Plus /> New project
              </button>
            </Heading>
            <Refusal error={error} />
            {projects.items.length > 0 ? (
              <PagedList label="Projects" first={projects} fetchPage={listProjects}>
                {(project) => <ProjectRow project={project} onDeleted={load.reload} />}
              </PagedList>
            ) : (
              <div className="panel">
                <Empty icon={FolderOpen} title="No projects yet">
                  Open an example below, import a TOSCA file, a CSAR or a Heat template, or start a new project.
                </Empty>
              </div>
            )}
            <section>
              <h2>Start from an example</h2>
              <div className="tiles examples">
                {examples.items.map((example) => (
                  <button key={example.name} className="panel tile" disabled={busy} data-example={example.name} onClick={() => copy(example)}>
                    <span className="glyph">
                      <Shapes />
                    </span>
                    <strong>{example.title}</strong>
                    <span className="muted">{example.description}</span>
                    <span className="tile-action">
                      Open a copy <ArrowRight />
                    </span>
                  </button>
                ))}
              </div>
            </section>
          </>
        )}
      </Loaded>
      {isUnreachable(load.error) && <KeptProjects />}
      {loose && <LooseImport files={loose} importFile={importFile} onImported={open} onClose={() => setLoose(undefined)} />}
      {fromGit && <GitImport onImported={open} onClose={() => setFromGit(false)} />}
      {naming && (
        <Prompt title="New project" label="Name" action="Create" onSubmit={(name) => createProject({ team: chosenTeam()?.id, name }).then(open)} onClose={() => setNaming(false)} />
      )}
    </Page>
  )
}

function ProjectRow({ project, onDeleted }: { project: Project; onDeleted(): void }) {
  const [deleting, setDeleting] = useState(false)
  return (
    <>
      <span className="glyph">
        <Workflow />
      </span>
      <Link className="row-link" href={`/projects/${project.id}`}>
        {project.name}
      </Link>
      <TeamTag id={project.team} />
      <span className="muted wide-only">Edited {ago(project.updatedAt)}</span>
      <Link className="button" hidden={standalone} href={`/projects/${project.id}/order`} aria-label={`Deploy ${project.name}`}>
        <Rocket /> Deploy
      </Link>
      <IconButton icon={Trash2} label={`Delete ${project.name}`} onClick={() => setDeleting(true)} />
      {deleting && (
        <Confirm
          title={`Delete “${project.name}”?`}
          action="Delete project"
          danger
          onConfirm={() => deleteProject(project.id).then(() => dropCopy(project.id)).then(onDeleted)}
          onClose={() => setDeleting(false)}
        >
          <p className="muted">Its files and their history are deleted for good. Deployments made from it keep running.</p>
        </Confirm>
      )}
    </>
  )
}
