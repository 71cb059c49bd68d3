package deploy_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// keptTypes adds to Part the type Kept, which has operations and notifications beside its lifecycle.
const keptTypes = `interface_types:
  Care:
    operations: { save: { inputs: { setting: { type: string, required: false } } }, undo: {}, tidy: {} }
    notifications: { load: {}, pulse: {} }
node_types:
  Kept:
    derived_from: Part
    attributes:
      load: { type: integer }
      healthy: { type: boolean }
    interfaces:
      Care:
        type: Care
        inputs: { notes: { type: string, value: NOTES } }
        operations: { save: op.sh, undo: op.sh, tidy: op.sh }
        notifications:
          load: { outputs: { percent: { type: integer, mapping: [ SELF, load ] } } }
          pulse: { outputs: { alive: { type: boolean, mapping: [ SELF, healthy ] } } }
`

func newKeptProject(t *testing.T, service string) *project {
	p := newProject(t, service)
	text, err := os.ReadFile(filepath.Join(p.dir, "service.yaml"))
	p.must(err)
	p.write("service.yaml", strings.Replace(string(text), "node_types:\n", strings.Replace(keptTypes, "NOTES", p.notes, 1), 1))
	return p
}

const backup = `node_templates: { db: { type: Kept, count: 2 }, app: { type: Kept } }
workflows:
  backup:
    inputs: { label: { type: string }, copies: { type: integer, default: 1, validation: { $less_than: [ $value, 5 ] } } }
    precondition: { $not: [ $equal: [ $get_input: label, never ] ] }
    steps:
      save:
        target: db
        filter: [ $equal: [ $node_index, 1 ] ]
        activities:
        - set_state: saving
        - call_operation: { operation: Care.save, inputs: { setting: { $get_input: label } } }
        on_success: [ finish ]
        on_failure: [ undo ]
      undo: { target: app, activities: [ call_operation: Care.undo ] }
      finish: { target: db, activities: [ inline: { workflow: tidy, inputs: { what: { $get_input: label } } } ] }
  tidy:
    inputs: { what: { type: string } }
    steps:
      only: { target: app, activities: [ call_operation: { operation: Care.save, inputs: { setting: { $concat: [ $get_input: what, "!" ] } } } ] }`

func TestAWorkflowFollowsItsBranches(t *testing.T) {
	p := newKeptProject(t, backup)
	p.run(0, apply)
	p.mark("calls")
	const run = "run s backup --allow exec "
	p.run(1, "run s bakup", `did you mean "backup"`)
	p.run(1, run, `"label"`)
	p.run(1, run+"--input label=a --input copies=9", `"copies"`)
	p.run(1, run+"--input label=never", "precondition")
	p.run(1, "run s backup --input label=a", "--allow exec")
	p.wantCalls("")

	p.run(0, run+"--input label=a")
	p.wantCalls("db[1]-save=a app-save=a!")
	p.run(0, "status s", "saving")
	p.mark("fail-db[1]-save")
	p.run(1, run+"--input label=b", "status 3")
	p.wantCalls("db[1]-save=b app-undo")
	p.run(0, "status s", "is ready")
	p.run(0, reapply, "No node changes")
	p.run(0, "history s", "failed     workflow  backup")
}

func TestAServerResumesAWorkflow(t *testing.T) {
	a := newKeptProject(t, backup).serve("--allow", "exec")
	a.run(0, apply)
	a.mark("calls")
	release := a.mark("hold-app-save")
	var d deployment
	a.post("/deployments/"+a.status().ID+"/workflows", `{"workflow": "backup", "inputs": {"label": "a"}}`, &d)
	a.awaitHold("app-save")
	a.post("/deployments/"+d.ID+"/notifications", `{"node": "app", "notification": "Care.load", "values": {"percent": 77}}`, &d)
	a.Stop()
	a.awaitDeath("app-save")
	release()
	a.Start()
	a.await("the notification that waited", func() bool { return strings.Contains(a.run(0, "status s --json"), `"load": 77`) })
	a.wantCalls("db[1]-save=a app-save=a! app-save=a!")
	a.wantOneKey("app-save")
}

func TestDeployAndUndeployGoBeforeTheLifecycle(t *testing.T) {
	p := newKeptProject(t, `node_templates: { a: { type: Kept }, b: { type: Kept }, rest: { type: Part } }
workflows:
  deploy:
    steps:
      first: { target: b, activities: [ delegate: deploy, call_operation: Care.tidy ], on_success: second }
      second: { target: a, activities: [ call_operation: Standard.create, set_state: started ] }
  undeploy:
    steps:
      first: { target: b, activities: [ call_operation: Care.save, call_operation: Standard.delete ], on_success: second }
      second: { target: a, activities: [ delegate: undeploy ] }`)
	mend := p.mark("fail-a-create")
	p.run(1, apply)
	mend()
	p.run(0, reapply)
	p.wantCalls("b-create b-tidy a-create a-create rest-create")
	p.run(0, reapply, "No node changes")
	p.run(0, destroy)
	p.wantCalls("b-save b-delete a-delete rest-delete")
}

func TestAWorkflowsOwnScriptsAreKept(t *testing.T) {
	p := newKeptProject(t, `node_templates: { a: { type: Kept, interfaces: { Care: { operations: { tidy: care/tidy.sh } } } } }
workflows: { clean: { steps: { only: { target: a, activities: [ call_operation: Care.tidy ] } } } }`)
	p.write("care/tidy.sh", `. "$(dirname "$0")/helper.sh"`)
	p.write("care/helper.sh", "echo swept >&2")
	p.run(0, "apply s service.yaml --yes --allow exec")
	p.must(os.RemoveAll(filepath.Join(p.dir, "care")))
	p.run(0, "run s clean --allow exec", "swept")
}

func TestNothingIsMadeThatItsWorkflowCouldNotDelete(t *testing.T) {
	p := newProject(t, pair+"\nworkflows: { undeploy: { implementation: flow.bpmn } }")
	p.write("flow.bpmn", "<definitions/>")
	p.run(1, apply, "no plugin handles")
}

func TestATriggerRunsWhenItsConditionHolds(t *testing.T) {
	p := newKeptProject(t, `node_templates: { app: { type: Kept }, other: { type: Kept } }
outputs: { load: { type: integer, value: { $get_attribute: [ app, load ] } } }
policies:
- busy:
    type: DriftCheck
    properties: { interval: 9999 }
    targets: [ app ]
    triggers:
      relieve:
        event: Care.load
        condition: { $greater_than: [ $get_attribute: [ SELF, load ], 80 ] }
        action: [ call_operation: Care.tidy ]`)
	p.run(0, apply)
	p.mark("calls")
	p.run(1, "notify s app Care.lod", `did you mean "Care.load"`)
	p.run(1, "notify s ap Care.load", `did you mean "app"`)
	p.run(1, "notify s app Care.load --value percent=many", "percent")
	p.run(1, "notify s app Care.load --value procent=1", "procent")
	p.run(0, "notify s app Care.load --value percent=20")
	p.run(0, "status s", "load = 20")
	p.run(0, "notify s other Care.load --value percent=99")
	p.wantCalls("")
	p.run(0, "notify s app Care.load --value percent=90 --allow exec")
	p.wantCalls("app-tidy")
	p.run(0, reapply, "No node changes")
}

func TestALoadBalancerAppearsUnderLoad(t *testing.T) {
	p := newKeptProject(t, `inputs: { balancers: { type: integer, default: 0 } }
node_templates:
  web: { type: Kept }
  lb: { type: Part, count: { $get_input: balancers }, requirements: [ depends_on: web ] }
  dns:
    type: Part
    properties: { setting: { $join: [ $get_attribute: [ SELF, RELATIONSHIP, depends_on, ALL, TARGET, id ], "+" ] } }
    interfaces: { Standard: { operations: { modify: op.sh } } }
    requirements: [ depends_on: { node: lb, count: { $get_input: balancers } } ]
policies:
- grow: { type: Scaling, targets: [ web ], properties: { input: balancers, metric: load, above: 80, below: 20, max: 1, cooldown: 0 } }`)
	p.run(0, apply)
	p.mark("calls")
	const notify = "notify s web Care.load --allow exec --value percent="
	p.run(0, notify+"50")
	p.wantCalls("")
	p.run(0, notify+"95", "sets balancers from 0 to 1")
	p.wantCalls("lb[0]-create dns-modify=lb[0]/")
	p.run(0, notify+"99")
	p.run(0, reapply, "No node changes")
	p.run(0, notify+"5")
	p.wantCalls("dns-modify lb[0]-delete")
}

func TestHealingIsBoundedAndSparesWhatIsProtected(t *testing.T) {
	p := newKeptProject(t, `node_templates: { app: { type: Kept }, db: { type: Kept, metadata: { protected: true } } }
policies: [ heal: { type: Healing, targets: [ app, db ], properties: { max_repairs: 1 } } ]`)
	p.run(0, apply)
	p.mark("calls")
	const dead = " Care.pulse --allow exec --value alive=false"
	p.run(1, "notify s db"+dead, "protected")
	p.run(0, "notify s app"+dead)
	p.run(0, "notify s app"+dead)
	p.wantCalls("app-delete app-create")
}
