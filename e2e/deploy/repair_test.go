package deploy_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// answering adds to the script that an operation prints the note say-NODE-OPERATION, and that fail-once-… fails it once.
func (p *project) answering() {
	p.write("op.sh", script+`[ ! -e "fail-once-$step" ] || { rm "fail-once-$step"; exit 4; }
[ ! -e "say-$step" ] || cat "say-$step"
`)
}

func (p *project) say(step, text string) {
	p.t.Helper()
	draft := p.notes + "/draft" // a script must not read half of it
	p.must(errors.Join(os.WriteFile(draft, []byte(text), 0o600), os.Rename(draft, p.notes+"/say-"+step)))
}

const watched = `node_templates:
  a: { type: Part, interfaces: { Standard: { operations: { check: op.sh, modify: op.sh } } } }`

func TestDriftIsRepairedByTheNextPlan(t *testing.T) {
	p := newProject(t, watched)
	p.answering()
	p.run(0, apply)
	const drift = "drift s --allow exec"
	p.run(0, drift, "No drift")
	p.say("a-check", "differences: [ the port is 81 ]")
	p.run(1, drift, "a: the port is 81")
	p.run(0, reapply, "it has drifted: the port is 81")
	p.run(0, reapply, "No node changes")
	p.say("a-check", "missing: true")
	p.run(1, drift)
	p.run(0, reapply, "no longer exists")
	p.wantCalls("a-create a-check a-check a-modify a-check a-delete a-create")
}

func TestAServerLooksForDriftOnSchedule(t *testing.T) {
	a := newProject(t, watched+"\npolicies: [ watch: { type: DriftCheck, properties: { interval: 1 } } ]").serve("--allow", "exec")
	a.answering()
	a.say("a-check", "missing: true")
	a.run(0, apply)
	a.await("the drift", func() bool { return strings.Contains(a.run(0, "status s"), "drifted") })
	if calls := a.note("calls"); strings.Contains(calls, "delete") {
		t.Errorf("the calls are %s", calls)
	}
}

func TestOnlyARepeatableOperationIsRetried(t *testing.T) {
	p := newProject(t, "node_templates: { a: { type: Part, metadata: { repeatable: [ create ] } } }")
	p.answering()
	p.mark("fail-once-a-create")
	p.mark("fail-once-a-delete")
	p.run(0, apply, "attempt 1 of 4 failed")
	p.wantOneKey("a-create")
	p.run(1, destroy)
	p.wantCalls("a-create a-create a-delete")
}

func TestAPlatformGetsEverythingAndIsWatched(t *testing.T) {
	p := newProject(t, `node_templates:
  db: { type: Part, metadata: { converges: cluster }, interfaces: { Standard: { operations: { ready: op.sh } } } }
  app: { type: Part, metadata: { converges: cluster }, requirements: [ depends_on: db ] }
  outside: { type: Part, requirements: [ depends_on: db ] }`)
	p.answering()
	p.say("db-ready", "{ ready: false, reason: no pod yet }")
	cmd := p.command(apply + "--parallel 1")
	p.must(cmd.Start())
	p.await("a second look", func() bool { return strings.Count(p.note("calls"), "db-ready") > 1 && p.note("keys-app-create") != "" })
	if p.note("keys-outside-create") != "" {
		t.Error("a node outside the platform has not waited")
	}
	p.say("db-ready", "ready: true")
	p.must(cmd.Wait())
}

func TestANodeThatCannotBeDeletedIsForgotten(t *testing.T) {
	p := newProject(t, pair)
	p.run(0, apply)
	p.mark("fail-app-delete")
	p.run(1, destroy)
	p.run(1, "forget s app", "nothing was done")
	p.run(1, "forget s ap --yes", `did you mean "app"`)
	p.run(0, "forget s app --yes")
	p.run(0, destroy)
	p.wantCalls("db-create app-create app-delete db-delete")
	p.run(0, "history s 3", "app had id = app/")
}

func TestGoingBackIsOneMorePlan(t *testing.T) {
	p := newProject(t, `inputs: { key: { type: string, metadata: { sensitive: true } } }
node_templates: { a: { type: Part, properties: { setting: { $get_input: key } } } }
outputs: { key: { type: string, value: { $get_attribute: [ a, id ] } } }`)
	p.run(0, apply+"--input key=first-secret")
	p.design("node_templates: { b: { type: Part } }")
	p.run(0, apply)
	p.run(1, reapply+"--revert 9", "run 9")
	p.run(0, reapply+"--revert 1")
	p.wantCalls("a-create=first-secret a-delete=first-secret b-create b-delete a-create=first-secret")
	if got := p.run(0, "status s --reveal key"); got != "a/first-secret\n" {
		t.Errorf("the output is %q", got)
	}
	harness.ExpectNotStored(p.t, p.data, "first-secret")
}

func TestAReplacementCanComeFirst(t *testing.T) {
	p := newProject(t, `inputs: { v: { type: string } }
node_templates: { a: { type: Part, metadata: { create_before_delete: true }, properties: { setting: { $get_input: v } } } }`)
	p.run(0, apply+"--input v=1")
	mend := p.mark("fail-a-create")
	p.run(1, reapply+"--input v=2")
	p.wantCalls("a-create=1 a-create=2")
	mend()
	p.run(0, reapply)
	p.wantCalls("a-create=2 a-delete=1")
	p.run(0, reapply, "No node changes")
}

func TestAFailedRolloutIsTakenBack(t *testing.T) {
	p := newProject(t, `inputs: { v: { type: string } }
node_templates: { a: { type: Part, count: 2, metadata: { create_before_delete: true }, properties: { setting: { $get_input: v } } } }`)
	p.run(0, apply+"--input v=1")
	p.mark("calls")
	p.mark("fail-a[0]-create")
	p.run(1, reapply+"--input v=2")
	if printed := p.run(0, "status s", "a[0] (old"); strings.Contains(printed, "a[1] (old") {
		t.Error(printed)
	}
	p.run(0, reapply+"--revert 1", "the unfinished one", "2 unchanged")
	p.wantCalls("a[0]-create=2 a[0]-delete=2")
}

func TestAHostWithNoAddressIsRefusedByThePlan(t *testing.T) {
	p := newProject(t, "")
	p.write("service.yaml", `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    machine: { type: Compute }
    app: { type: SoftwareComponent, requirements: [ host: machine ], interfaces: { Standard: { operations: { create: op.sh } } } }
`)
	p.run(1, "plan s . --allow exec", "neither a public_address nor")
}
