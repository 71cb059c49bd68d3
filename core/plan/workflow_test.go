package plan_test

import (
	"strings"
	"testing"

	"libretto/core/plan"
	"libretto/core/value"
)

func TestAStepRunsByHowThoseBeforeItEnded(t *testing.T) {
	// a and b lead to end; a's failure leads to rescue, and in one case from there to end.
	for name, c := range map[string]struct{ rescue, fails, want string }{
		"all succeed":          {"", "", "a b end"},
		"a failure blocks":     {"", "a", "a b rescue"},
		"a branch rejoins":     {"end", "a", "a b rescue end"},
		"a branch is not used": {"end", "", "a b end"},
		"another fails":        {"end", "b", "a b"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			const call = "target: n, activities: [ call_operation: Standard.start ]"
			nodes := "n: { type: Part } }\n  workflows: { go: { steps: { a: { " + call + ", on_success: end, on_failure: rescue }, b: { " + call +
				", on_success: end }, rescue: { " + call + ", on_success: [ " + c.rescue + " ] }, end: { " + call + " } } }"
			w.apply(nodes)
			p, err := plan.RunWorkflow(w.resolve(w.files), w.state(), w.options(), "go", value.Map())
			if err != nil {
				t.Fatal(err)
			}
			var ran []string
			walk := w.walk(p)
			for task := walk.Next(); task != nil; task = walk.Next() {
				ran = append(ran, strings.TrimSuffix(strings.TrimPrefix(task.Step.Activity, "go/"), "#1"))
				outputs, err := failing("go/" + c.fails + "#1 n:start")(task)
				walk.End(task, outputs, err)
			}
			if got := strings.Join(ran, " "); got != c.want || walk.Close() != (c.fails == "") {
				t.Errorf("it ran %q, want %q", got, c.want)
			}
		})
	}
}

func wantSteps(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("the steps are\n%s, want\n%s", got, want)
	}
}

func TestMappedWorkflowsGoBeforeTheInnerLifecycle(t *testing.T) {
	w := newWorld(t)
	w.files["inner.yaml"] = []byte(header + `  substitution_mappings:
    node_type: Part
    interfaces: { Standard: { create: make, delete: drop } }
  node_templates: { x: { type: Part }, y: { type: Part, requirements: [ needs: x ] } }
  workflows:
    make: { steps: { one: { target: y, activities: [ call_operation: Standard.create ] } } }
    drop: { steps: { one: { target: x, activities: [ call_operation: Standard.stop ] } } }
`)
	wantSteps(t, w.apply("o: { type: Part, directives: [ substitute ] }"),
		"o:create/make/one#1 o/y:create o/x:create o/x:configure o/x:start o/y:configure o/y:start")
	wantSteps(t, w.apply(""), "o:delete/drop/one#1 o/x:stop o/y:stop o/y:delete o/x:delete")
}

func TestDeployGoesOnFromNodesThatHaveBeenModified(t *testing.T) {
	const nodes = `db: { type: Shifting, properties: { setting: one } }, app: { type: Part, requirements: [ reads: db ] } }
  workflows: { deploy: { steps: { a: { target: db, activities: [ delegate: deploy ], on_success: b }, b: { target: app, activities: [ delegate: deploy ] } } }`
	w := newWorld(t)
	w.perform = failing("deploy/a#1 db:start")
	w.apply(nodes)
	w.perform = failing("deploy/b#1 app:create")
	w.apply(nodes)
	w.perform = succeed
	wantSteps(t, w.apply(strings.Replace(nodes, "one", "two", 1)),
		"app:delete db:modify deploy/b#1 app:create deploy/b#1 app:configure deploy/b#1 app:start")
}

func TestDeployReadsANodeThatIsModifiedAfterANewOne(t *testing.T) {
	const nodes = `db: { type: Shifting, properties: { setting: one } }, app: { type: Part, requirements: [ reads: db ] } }
  workflows: { deploy: { steps: { a: { target: db, activities: [ delegate: deploy ], on_success: b }, b: { target: app, activities: [ delegate: deploy ] } } }`
	w := newWorld(t)
	w.perform = failing("deploy/b#1 app:create")
	w.apply(nodes)
	w.perform = succeed
	grown := strings.NewReplacer("one } },", "two }, requirements: [ needs: disk ] }, disk: { type: Part },",
		"steps: {", "steps: { z: { target: disk, activities: [ delegate: deploy ], on_success: a },").Replace(nodes)
	wantSteps(t, w.apply(grown), "app:delete deploy/z#1 disk:create deploy/z#1 disk:configure deploy/z#1 disk:start db:modify "+
		"deploy/b#1 app:create deploy/b#1 app:configure deploy/b#1 app:start")
}

func TestAProfileMapsItsOwnLifecycle(t *testing.T) {
	w := newWorld(t)
	w.files["types.yaml"] = []byte(`tosca_definitions_version: tosca_2_0
interface_types:
  Vnflcm: { metadata: { lifecycle: { create: instantiate, delete: terminate } }, operations: { instantiate: {}, terminate: {}, start: {} } }
node_types:
  VNF: { interfaces: { lcm: { type: Vnflcm, operations: { instantiate: op.sh, terminate: op.sh, start: op.sh } } } }
`)
	wantSteps(t, w.apply("v: { type: VNF }"), "v:create")
	wantSteps(t, w.apply(""), "v:delete")
}

func TestAConsumerMovesOverBeforeTheOldNodeGoes(t *testing.T) {
	w := newWorld(t)
	nodes := "web: { type: Part, metadata: { create_before_delete: true }, properties: { setting: one } }, lb: { type: Tunable, requirements: [ reads: web ] }"
	w.apply(nodes)
	wantSteps(t, w.apply(strings.Replace(nodes, "one", "two", 1)), "web:create web:configure web:start lb:modify web (old i1):stop web (old i1):delete")
}

func TestAReaderLetsGoFirstWithoutARelationship(t *testing.T) {
	const nodes = `lb: { type: Part, count: 1 },
    dns: { type: Tunable, properties: { setting: { $join: [ $get_attribute: [ lb, ALL, id ] ] } } }`
	w := newWorld(t)
	w.apply(nodes)
	wantSteps(t, w.apply(strings.Replace(nodes, "count: 1", "count: 0", 1)), "dns:modify lb[0]:stop lb[0]:delete")
	w.apply(nodes)
	wantSteps(t, w.apply(""), "dns:stop dns:delete lb[0]:stop lb[0]:delete")
}

func TestNodesThatARolloutHasNotReachedStayWhenItIsTakenBack(t *testing.T) {
	w := newWorld(t)
	nodes := "web: { type: Part, count: 3, metadata: { create_before_delete: true }, properties: { setting: one } }"
	w.apply(nodes)
	w.perform = failing("web[0]:create")
	wantSteps(t, w.apply(strings.Replace(nodes, "one", "two", 1)), "web[0]:create")
	if changes := w.changes(nodes); strings.Contains(changes, "[1]") || strings.Contains(changes, "[2]") {
		t.Errorf("the changes are %s", changes)
	}
}

func TestANewNodeWaitsOnlyForDeletionsThatMayBeInItsWay(t *testing.T) {
	w := newWorld(t)
	w.apply("old: { type: Part, properties: { setting: port, zone: a } }")
	walk := w.walk(w.plan("same: { type: Tunable, properties: { setting: port, zone: b } }, other: { type: Tunable, properties: { zone: c } }"))
	var begun []string
	for task := walk.Next(); task != nil; task = walk.Next() {
		begun = append(begun, task.Step.ID())
	}
	wantSteps(t, strings.Join(begun, " "), "other:create old:stop")
}

func TestGoingBackKeepsTheNodeThatHasWorkedAllAlong(t *testing.T) {
	const nodes = `web: { type: Part, count: 2, metadata: { create_before_delete: true }, properties: { setting: one } },
    app: { type: Part, requirements: [ host: web ] }, lb: { type: Tunable, requirements: [ reads: web ] }`
	for failure, undoing := range map[string]string{"web[0]:create": "delete", "web[0]:start": "stop delete"} {
		w := newWorld(t)
		w.apply(nodes)
		healthy := w.state()[plan.Address{Node: "web[0]"}].Instance
		w.perform = failing(failure)
		w.apply(strings.Replace(nodes, "one", "two", 1))
		if w.state()[plan.Address{Node: "web[1]"}] == nil {
			t.Error("a node that the rollout has not reached has lost its id")
		}
		w.perform = succeed
		spare := "web[0] (old " + w.state()[plan.Address{Node: "web[0]"}].Instance + "):"
		wantSteps(t, w.apply(nodes), spare+strings.ReplaceAll(undoing, " ", " "+spare))
		if w.state()[plan.Address{Node: "web[0]"}].Instance != healthy || w.changes(nodes) != "" {
			t.Errorf("after a failure of %s, the healthy node is not back in its place", failure)
		}
	}
}

func TestGoingBackToTheOldScriptKeepsTheOldNode(t *testing.T) {
	const nodes = "web: { type: Part, metadata: { create_before_delete: true } }"
	w := newWorld(t)
	w.apply(nodes)
	w.perform, w.files["op.sh"] = failing("web:create"), []byte("broken")
	w.apply(nodes)
	w.perform, w.files["op.sh"] = succeed, []byte("op")
	wantSteps(t, w.apply(nodes), "web (old i2):delete")
}

func TestAReaderThatDeployRunsTooEarlyFollowsInTheNextPlan(t *testing.T) {
	const nodes = `db: { type: Part }, app: { type: Tunable, requirements: [ reads: db ] } }
  workflows: { deploy: { steps: { a: { target: app, activities: [ delegate: deploy ], on_success: b }, b: { target: db, activities: [ delegate: deploy ] } } }`
	w := newWorld(t)
	w.apply(nodes)
	wantSteps(t, w.apply(nodes), "app:modify")
	wantSteps(t, w.changes(nodes), "")
}

func TestAReaderThatDeployConfiguresInTimeStays(t *testing.T) {
	const nodes = `db: { type: Part }, app: { type: Part, requirements: [ reads: db ] } }
  workflows: { deploy: { steps: { a: { target: app, activities: [ call_operation: Standard.create ], on_success: b }, b: { target: db, activities: [ delegate: deploy ] } } }`
	w := newWorld(t)
	w.apply(nodes)
	wantSteps(t, w.changes(nodes), "")
}

func TestAReaderThatSawAnOldValueFollowsInTheNextPlan(t *testing.T) {
	const nodes = `db: { type: Shifting, properties: { setting: one } }, app: { type: Tunable, requirements: [ reads: db ] } }
  workflows: { deploy: { steps: { a: { target: db, activities: [ delegate: deploy ], on_success: b }, b: { target: app, activities: [ delegate: deploy ] } } }`
	w := newWorld(t)
	w.perform = failing("deploy/b#1 app:create")
	w.apply(nodes)
	var seen string
	w.perform = func(task *plan.Task) (value.Value, error) {
		if task.Step.Node == "app" {
			seen = task.Call.Inputs.Get("peers").Text()
		}
		return value.Map().With("id", value.String("new")), nil
	}
	grown := strings.NewReplacer("one } },", "two }, requirements: [ needs: disk ] }, disk: { type: Part },",
		"b: { target: app,", "z: { target: disk, activities: [ delegate: deploy ] }, b: { on_success: z, target: app,").Replace(nodes)
	w.apply(grown)
	w.apply(grown)
	if wantSteps(t, w.changes(grown), ""); seen != `["new"]` {
		t.Errorf("the reader has seen only %s", seen)
	}
}

func TestDeleteGetsInputsThatHaveChangedAlone(t *testing.T) {
	const nodes = "a: { type: Part, interfaces: { Standard: { operations: { delete: { inputs: { keep: one } } } } } }"
	w := newWorld(t)
	w.apply(nodes)
	wantSteps(t, w.apply(strings.Replace(nodes, "one", "two", 1)), "")
	wantSteps(t, w.state()[plan.Address{Node: "a"}].Spec.Calls[plan.Delete].Inputs.Get("keep").Str(), "two")
}
