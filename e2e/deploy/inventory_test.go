package deploy_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// deploy applies a service under a name of its own.
func (p *project) deploy(status int, name, service string, texts ...string) string {
	p.t.Helper()
	p.design(service)
	return p.run(status, "apply "+name+" . --yes --allow exec", texts...)
}

const (
	lender   = "node_templates: { x: { type: Part, properties: { setting: other } }, db: { type: Part, properties: { setting: main } } }"
	borrower = `node_templates:
  found: { type: Part, directives: [ select ], node_filter: { $equal: [ $get_property: [ SELF, setting ], main ] } }
  app: { type: Part, properties: { setting: { $get_attribute: [ found, id ] } }, requirements: [ depends_on: found ] }`
)

func TestABorrowedNodeIsReadButNeverTouched(t *testing.T) {
	p := newProject(t, "")
	p.deploy(1, "s", borrower, "the inventory has no node")
	p.deploy(0, "bank", lender)
	p.mark("calls")
	p.deploy(0, "s", borrower, "borrows bank:db", "Plan: 1 to create")
	p.wantCalls("app-create=db/main")
	p.run(0, "inventory list", "team         s")
	p.run(0, "status s --json", `"observed": true`)
	p.run(1, "destroy bank --yes --allow exec", "in use by the deployment s")
	p.run(1, "apply bank --replace db --yes --allow exec", "in use by the deployment s")
	p.run(1, "forget bank db --yes", "in use by the deployment s")
	p.deploy(0, "bank", strings.Replace(lender, "db: {", "store: { metadata: { renamed_from: db },", 1))
	p.run(0, reapply, "No node changes")
	p.run(0, destroy)
	p.wantCalls("app-delete=db/main")
	p.run(0, "destroy bank --yes --allow exec")
}

func TestADeploymentKeepsHavingMadeOrFoundANode(t *testing.T) {
	const either = `node_templates:
  own: { type: Part, directives: [ select, create ] }
  app: { type: Part, requirements: [ depends_on: { node: Part, directives: [ external, internal ] } ] }`
	p := newProject(t, "")
	p.deploy(0, "s", either)
	p.wantCalls("own-create app-create")
	p.deploy(0, "second", either, "borrows s:own")
	p.wantCalls("app-create")
	if printed := p.run(0, reapply, "No node changes"); strings.Contains(printed, "borrows") {
		t.Error(printed)
	}
	p.run(0, "apply second --yes --allow exec", "No node changes")
	p.run(0, "destroy second --yes --allow exec")
	p.wantCalls("app-delete")
}

func TestAnUnsharedNodeIsNotFound(t *testing.T) {
	p := newProject(t, "")
	p.deploy(0, "bank", strings.Replace(lender, "db: {", "db: { metadata: { share: none },", 1))
	p.deploy(1, "s", borrower, "nothing can stand for")
}

// race applies the template as several deployments at once, and gives the names of those that succeed.
func (p *project) race(n int) (winners []string) {
	commands := map[string]*exec.Cmd{}
	for i := range n {
		name := fmt.Sprint("racer", i)
		commands[name] = p.command("apply " + name + " . --yes --allow exec")
		p.must(commands[name].Start())
	}
	for name, cmd := range commands {
		if cmd.Wait() == nil {
			winners = append(winners, name)
		}
	}
	return winners
}

func TestAPoolLendsEachMemberOnce(t *testing.T) {
	p := newProject(t, "")
	p.deploy(0, "bank", "node_templates: { db: { type: Part, count: 3, metadata: { pool: true }, properties: { setting: main } } }")
	p.design(strings.Replace(borrower, "app: {", "app: { metadata: { share: none },", 1))
	winners := p.race(5)
	for i := range 3 {
		if got := strings.Count(p.note("calls"), fmt.Sprintf("app-create=db[%d]/", i)); got != 1 || len(winners) != 3 {
			t.Fatalf("%v succeeded, with the calls %s", winners, p.note("calls"))
		}
	}
	p.run(0, "destroy "+winners[0]+" --yes --allow exec")
	p.run(0, apply)
}

func TestAllocationHoldsAcrossDeployments(t *testing.T) {
	p := newProject(t, "")
	p.write("rack.txt", "{ types: [ Rack ], capabilities: { room: { types: [ Room ], properties: { space: 10 GB } } }, attributes: { key: open-sesame }, secrets: [ key ] }")
	p.run(0, "inventory add rack-7 rack.txt")
	p.run(1, "inventory add rack-7 rack.txt", "already")
	p.write("service.yaml", `tosca_definitions_version: tosca_2_0
data_types:
  Size: { derived_from: scalar, units: { MB: 1, GB: 1000 } }
capability_types:
  Room: { properties: { space: { type: Size } } }
relationship_types:
  Takes: {}
node_types:
  Guest: { requirements: [ room: { capability: Room, relationship: Takes } ] }
service_template:
  node_templates:
    guest: { type: Guest, requirements: [ room: { directives: [ external ], allocation: { space: 4000 MB } } ] }
`)
	winners := p.race(4)
	if len(winners) != 2 {
		t.Fatalf("%v succeeded, want two: %s", winners, p.run(1, apply))
	}
	if printed := p.run(0, "status --json "+winners[0], ":rack-7"); strings.Contains(printed, "open-sesame") {
		t.Error(printed)
	}
	p.run(1, "inventory remove rack-7", "in use")
	p.run(0, "destroy --yes "+winners[0])
	p.run(0, apply)
	harness.ExpectNotStored(p.t, p.data, "open-sesame\"")
}

func TestASavedPlanLosesWhatAnotherHasTaken(t *testing.T) {
	a := newProject(t, borrower).serve("--allow", "exec")
	var answer struct{ ID, Code string }
	a.post("/inventory", `{"name": "old", "types": ["Part"], "properties": {"setting": "main"}, "attributes": {"id": "7"}, "pool": true}`, &answer)
	id, text := a.plan()
	if !strings.Contains(text, `":old"`) {
		t.Fatalf("the plan is %s", text)
	}
	a.run(0, "apply other . --yes --allow exec")
	if text := a.post("/plans/"+id+"/apply", "{}", &answer); answer.Code == "" {
		t.Errorf("the answer is %s", text)
	}
	a.wantCalls("app-create=7")
}

func TestANodeIsForgottenThroughTheAPI(t *testing.T) {
	a := newProject(t, pair).serve("--allow", "exec")
	a.run(0, apply)
	var d deployment
	a.post("/deployments/"+a.status().ID+"/forget", `{"node": "app"}`, &d)
	a.await("the end of the run", func() bool { return a.status().Status == "ready" })
	a.run(0, destroy)
	a.wantCalls("db-create app-create db-delete")
}

const racks = `tosca_definitions_version: tosca_2_0
capability_types:
  Room: { properties: { space: { type: integer } } }
  Reading: {}
relationship_types:
  Takes: {}
interface_types:
  Standard: { operations: { create: {}, modify: {} } }
node_types:
  Rack: { capabilities: { room: Room }, requirements: [ after: { capability: Reading, relationship: Takes } ], interfaces: { Standard: { type: Standard, operations: { modify: resize.sh } } } }
  Guest: { requirements: [ room: { capability: Room, relationship: Takes } ] }
service_template:
`

// newBank deploys a rack as "bank", and leaves a template that borrows 4 of its space.
func newBank(t *testing.T) *project {
	p := newProject(t, "")
	p.write("resize.sh", "true")
	p.write("service.yaml", racks+`
  inputs: { space: { type: integer, default: 10 }, own: { type: integer, default: 1 } }
  node_templates:
    rack: { type: Rack, capabilities: { room: { properties: { space: { $get_input: space } } } } }
    guest: { type: Guest, requirements: [ room: { node: rack, allocation: { space: { $get_input: own } } } ] }`)
	p.run(0, "apply bank . --yes --allow exec")
	p.write("service.yaml", racks+"  node_templates: { guest: { type: Guest, requirements: [ room: { directives: [ external ], allocation: { space: 4 } } ] } }")
	return p
}

func TestAnOwnerKeepsTheCapacityThatItHasLent(t *testing.T) {
	p := newBank(t)
	p.run(0, apply)
	const refusal = "less space left than it has lent to the deployment s"
	p.run(1, "plan bank --allow exec --input space=4", refusal)
	p.run(1, "apply bank --yes --allow exec --input own=7", refusal)
	p.run(0, "apply bank --yes --allow exec --input own=6")
	p.run(0, reapply, "No node changes")
	p.run(0, destroy)
	p.run(0, "apply bank --yes --allow exec --input space=6")
}

func TestASecretCapacityIsKeptToo(t *testing.T) {
	p := newBank(t)
	p.run(0, apply)
	p.write("service.yaml", racks+`
  inputs: { space: { type: integer, metadata: { sensitive: true } } }
  node_templates: { rack: { type: Rack, capabilities: { room: { properties: { space: { $get_input: space } } } } } }`)
	p.run(1, "apply bank . --yes --allow exec --input space=3", "less space left than it has lent")
	p.run(0, "apply bank . --yes --allow exec --input space=987654321")
	harness.ExpectNotStored(p.t, p.data, "987654321")
}

func TestACapacityThatOnlyTheRunKnowsIsCheckedThen(t *testing.T) {
	for _, directive := range []string{"create", "noop"} {
		p := writeProject(t, "")
		p.write("resize.sh", "true")
		p.write("measure.sh", `echo "space: $wanted"`)
		p.write("service.yaml", strings.Replace(racks, "node_types:\n", `node_types:
  Gauge:
    capabilities: { reading: Reading }
    attributes: { space: { type: integer } }
    interfaces: { Standard: { type: Standard, operations: { create: &measure { implementation: measure.sh, outputs: { space: [ SELF, space ] } }, modify: *measure } } }
`, 1)+`
  inputs: { space: { type: integer, default: 10 } }
  node_templates:
    gauge: { type: Gauge, interfaces: { Standard: { inputs: { wanted: { $get_input: space } } } } }
    rack: { type: Rack, directives: [ `+directive+` ], requirements: [ after: gauge ], capabilities: { room: { properties: { space: { $get_attribute: [ gauge, space ] } } } } }`)
		p.run(0, "apply bank . --yes --allow exec")
		p.write("service.yaml", racks+"  node_templates: { guest: { type: Guest, requirements: [ room: { directives: [ external ], allocation: { space: 4 } } ] } }")
		p.run(0, apply)
		p.run(1, "apply bank --yes --allow exec --input space=3", "less space left than it has lent")
		p.run(0, reapply, "No node changes")
		p.run(0, "apply bank --yes --allow exec --input space=4")
	}
}

// ask starts an apply, and leaves it at its question. The function answers that, and gives what follows.
func (p *project) ask(args string) (answer func() (string, error)) {
	cmd := p.command(args)
	in, err := cmd.StdinPipe()
	p.must(err)
	out, err := os.Create(filepath.Join(p.notes, "asked"))
	p.must(err)
	cmd.Stdout, cmd.Stderr = out, out
	p.must(errors.Join(cmd.Start(), out.Close()))
	p.await("the question", func() bool { return strings.Contains(p.note("asked"), "[y/N]") })
	return func() (string, error) {
		_, err := io.WriteString(in, "yes\n")
		p.must(errors.Join(err, in.Close()))
		err = cmd.Wait()
		return p.note("asked"), err
	}
}

func TestALoanAndALoweredCapacityCannotCross(t *testing.T) {
	p := newBank(t)
	answer := p.ask("apply s .")
	p.run(0, "apply bank --yes --allow exec --input space=4")
	if printed, err := answer(); err == nil {
		t.Fatalf("it has borrowed what was gone:\n%s", printed)
	}

	p.run(0, "apply bank --yes --allow exec --input space=10")
	answer = p.ask("apply bank --allow exec --input space=4")
	p.run(0, apply)
	if printed, err := answer(); err == nil || !strings.Contains(printed, "it has lent") {
		t.Fatalf("it has taken back what was lent:\n%s", printed)
	}
}

func TestANodeWithTwoBorrowersCannotJoinAPool(t *testing.T) {
	p := newProject(t, "")
	pooled := strings.Replace(lender, "db: {", "db: { metadata: { pool: true },", 1)
	p.deploy(0, "bank", lender)
	p.deploy(0, "s", borrower)
	p.deploy(0, "t", borrower)
	p.deploy(1, "bank", pooled, "in use by the deployments s and t")
	p.run(0, destroy)
	p.deploy(0, "bank", pooled)
}

// The inventory is indexed by values. That must hide no node that a filter accepts.
func TestFiltersFindValuesHoweverTheyAreSpelt(t *testing.T) {
	p := newProject(t, "")
	for name, properties := range map[string]string{
		"a": "{ zone: south, cores: 2, size: 1 GB }",
		"b": `{ zone: north, cores: 8, size: 2000 MB, code: open }`,
		"c": "{ zone: 7, code: sesame }\nsecrets: [ code ]",
	} {
		p.write(name+".yaml", "types: [ Rack ]\ncapabilities: { room: { types: [ Room ], properties: { row: "+name+" } } }\nproperties: "+properties)
		p.run(0, "inventory add "+name+" "+name+".yaml")
	}
	const design = `tosca_definitions_version: tosca_2_0
data_types: { Size: { derived_from: scalar, units: { MB: 1, GB: 1000 } } }
capability_types: { Room: { properties: { row: { type: string } } } }
relationship_types: { In: {} }
node_types:
  Rack:
    properties: { zone: { type: string }, cores: { type: float }, size: { type: Size }, code: { type: string } }
    capabilities: { room: Room }
  Box: { requirements: [ rack: { capability: Room, node: Rack, relationship: In } ] }
service_template:
  inputs: { zone: { type: string, default: north } }
  node_templates:
    n: `
	for filter, want := range map[string]string{
		"zone ], $get_input: zone": "b", "zone ], '7'": "c", "size ], 2 GB": "b", "code ], sesame": "c", "code ], open": "b",
		"cores ], 2.0": "a", "CAPABILITY, room, row ], c": "c",
	} {
		for _, node := range []string{
			"{ type: Rack, directives: [ select ], node_filter: { $equal: [ $get_property: [ SELF, %s ] } }",
			"{ type: Box, requirements: [ rack: { directives: [ external ], node_filter: { $equal: [ $get_property: [ SELF, TARGET, %s ] } } ] }",
		} {
			p.write("filtered.yaml", design+fmt.Sprintf(node, filter))
			p.run(0, "plan s filtered.yaml", "borrows :"+want)
		}
	}
}
