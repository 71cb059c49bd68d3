package plan_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/plan"
	"libretto/core/value"
)

const types = `tosca_definitions_version: tosca_2_0
dsl_definitions:
  op: &op { implementation: op.sh }
capability_types:
  Feature: {}
relationship_types:
  Needs: {}
  Inside: { metadata: { relationship_kind: containment } }
  Wired:
    interfaces:
      Configure:
        type: Configure
        operations: { pre_configure_source: *op, pre_configure_target: *op, post_configure_source: *op, post_configure_target: *op,
          add_target: *op, add_source: *op, target_changed: *op, remove_target: *op, remove_source: *op }
  Watching: { derived_from: Wired, metadata: { relationship_kind: association } }
interface_types:
  Standard:
    operations: { create: {}, configure: {}, start: {}, modify: {}, stop: {}, delete: {} }
  Configure:
    operations: { pre_configure_source: {}, pre_configure_target: {}, post_configure_source: {}, post_configure_target: {},
      add_target: {}, add_source: {}, target_changed: {}, remove_target: {}, remove_source: {} }
node_types:
  Bare:
    properties:
      setting: { type: string, default: one }
      zone: { type: string, default: east, metadata: { immutable: true } }
    attributes:
      id: { type: string }
    capabilities: { feature: Feature }
    requirements:
    - needs: { capability: Feature, relationship: Needs }
    - reads: { capability: Feature, relationship: Needs }
    - host: { capability: Feature, relationship: Inside }
    - wired: { capability: Feature, relationship: Wired }
    - watches: { capability: Feature, relationship: Watching }
  Part:
    derived_from: Bare
    interfaces:
      Standard:
        type: Standard
        inputs:
          setting: { type: string, value: { $get_property: [ SELF, setting ] } }
          id: { type: string, required: false, value: { $get_attribute: [ SELF, id ] } }
          peers: { type: list, required: false, value: { $get_attribute: [ SELF, RELATIONSHIP, reads, ALL, TARGET, id ] } }
        operations:
          create: &gives_id
            implementation: op.sh
            outputs: { id: { type: string, mapping: [ SELF, id ] } }
          configure: *op
          start: *op
          stop: *op
          delete: { implementation: delete.sh }
  Tunable:
    derived_from: Part
    interfaces: { Standard: { operations: { modify: *op } } }
  Shifting:
    derived_from: Part
    interfaces: { Standard: { operations: { modify: *gives_id } } }
`

// testingT is what both testing.T and rapid.T have.
type testingT interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A world walks plans as the engine does. What it has stored is only what it was told to, as JSON.
type world struct {
	t       testingT
	files   load.Memory
	stored  map[string][]byte
	designs map[string]load.Memory
	marks   map[string]plan.Mark
	// perform carries out a task. By default it succeeds, and gives the instance as the output "id".
	perform   func(*plan.Task) (value.Value, error)
	instances int
}

func newWorld(t testingT) *world {
	w := &world{t: t, stored: map[string][]byte{}, designs: map[string]load.Memory{}, marks: map[string]plan.Mark{}, perform: succeed}
	w.files = load.Memory{"types.yaml": []byte(types), "op.sh": []byte("op"), "delete.sh": []byte("delete")}
	return w
}

func succeed(task *plan.Task) (value.Value, error) {
	return value.Map(value.Entry{Key: "id", Value: value.String(task.Record.Instance)}), nil
}

// failing has some steps fail.
func failing(steps ...string) func(*plan.Task) (value.Value, error) {
	return func(task *plan.Task) (value.Value, error) {
		if slices.Contains(steps, task.Step.ID()) {
			return value.Value{}, errors.New("it failed")
		}
		return succeed(task)
	}
}

func (w *world) NewInstance() string {
	w.instances++
	return fmt.Sprint("i", w.instances)
}

func (*world) Allow(*plan.Call) error { return nil }

func (*world) Report(*plan.Step, plan.Status, error) {}

func (*world) AllowDelete(*plan.Record) error { return nil }

func (*world) AllowSupply(plan.Supply) error { return nil }

func (*world) Log(*plan.Step, string) {}

func (w *world) options() plan.Options {
	return plan.Options{Marks: w.marks, Former: func(name string) (*plan.Design, error) {
		return w.resolve(w.designs[cmp.Or(name, fmt.Sprint(len(w.designs)-1))]), nil
	}}
}

func (w *world) state() plan.State {
	state := plan.State{}
	for _, data := range w.stored {
		record := &plan.Record{}
		if err := json.Unmarshal(data, record); err != nil || state[record.Address] != nil {
			w.t.Fatalf("the record %s is damaged or doubled: %v", data, err)
		}
		state[record.Address] = record
	}
	return state
}

func (w *world) store(walk *plan.Walk) {
	for _, mark := range walk.UnsavedMarks() {
		w.marks[mark.Key] = mark
	}
	changed, removed := walk.Unsaved()
	for _, instance := range removed {
		delete(w.stored, instance)
	}
	for _, record := range changed {
		w.stored[record.Instance], _ = json.Marshal(record)
	}
}

func (w *world) resolve(files load.Memory) *plan.Design {
	w.t.Helper()
	options := load.Options{Entry: "service.yaml"}
	if files["inner.yaml"] != nil {
		options.Others = []string{"inner.yaml"}
	}
	g, diags := graph.Resolve(check.Check(load.Load(files, options), check.Options{}), graph.Options{Keep: w.state().Choices()})
	if diags.HasErrors() {
		var text strings.Builder
		_ = diags.WriteText(&text)
		w.t.Fatalf("%s", text.String())
	}
	return plan.FromGraph(g, func(a *graph.Artifact) string { return string(files[a.Location]) })
}

const header = "tosca_definitions_version: tosca_2_0\nimports: [ types.yaml ]\nservice_template:\n"

// try plans for node templates, written as the inside of a YAML flow map. With none, it plans to delete everything.
func (w *world) try(nodes string) (*plan.Plan, error) {
	w.t.Helper()
	if nodes == "" {
		return plan.Make(nil, w.state(), w.options())
	}
	w.files["service.yaml"] = []byte(header + "  node_templates: { " + nodes + " }\n")
	return plan.Make(w.resolve(w.files), w.state(), w.options())
}

func (w *world) plan(nodes string) *plan.Plan {
	w.t.Helper()
	p, err := w.try(nodes)
	if err != nil {
		w.t.Fatalf("%v", err)
	}
	return p
}

func (w *world) newRun() string {
	name := fmt.Sprint(len(w.designs))
	w.designs[name] = maps.Clone(w.files)
	return name
}

// endRun drops the marks that do not outlast a run, which may have reached its design.
func (w *world) endRun(converged bool) {
	maps.DeleteFunc(w.marks, func(_ string, m plan.Mark) bool { return converged || !m.Lasting })
}

func (w *world) walk(p *plan.Plan) *plan.Walk { return p.Walk(w, w.newRun()) }

// apply begins all that can begin, and ends the task that began last, so that no order holds by luck.
// It gives the steps that ran.
func (w *world) apply(nodes string) string {
	w.t.Helper()
	walk := w.walk(w.plan(nodes))
	var running []*plan.Task
	var ran []string
	for {
		for task := walk.Next(); task != nil; task = walk.Next() {
			running = append(running, task)
		}
		if len(running) == 0 {
			complete := walk.Close()
			w.store(walk)
			w.endRun(complete)
			return strings.Join(ran, " ")
		}
		task := running[len(running)-1]
		running, ran = running[:len(running)-1], append(ran, task.Step.ID())
		outputs, err := w.perform(task)
		walk.End(task, outputs, err)
	}
}

// changes gives those of a plan as "node:action".
func (w *world) changes(nodes string) string {
	w.t.Helper()
	var changes []string
	for _, change := range w.plan(nodes).Changes {
		changes = append(changes, change.Node+":"+string(change.Action))
	}
	return strings.Join(changes, " ")
}
