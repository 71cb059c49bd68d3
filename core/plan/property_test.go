package plan_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"libretto/core/plan"
	"libretto/core/value"
)

// TestMain has the same cases run every time, unless -rapid.seed asks for others.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "300")
	m.Run()
}

// A template is a node template of a random design.
type template struct {
	slot, renames int
	kind, setting string
	createFirst   bool
	targets       map[string]int // slots, by requirement
}

func (n template) name(renames int) string { return fmt.Sprintf("n%d_%d", n.slot, renames) }

type design map[int]template

func (d design) target(n template, requirement string) (string, bool) {
	slot, wanted := n.targets[requirement]
	target, present := d[slot]
	return target.name(target.renames), wanted && present
}

func (d design) String() string {
	var nodes []string
	for _, slot := range slices.Sorted(maps.Keys(d)) {
		n := d[slot]
		var former, requirements []string
		for earlier := range n.renames {
			former = append(former, n.name(earlier))
		}
		for _, requirement := range slices.Sorted(maps.Keys(n.targets)) {
			if target, found := d.target(n, requirement); found {
				requirements = append(requirements, requirement+": "+target)
			}
		}
		nodes = append(nodes, fmt.Sprintf("%s: { type: %s, metadata: { renamed_from: [ %s ], create_before_delete: %t }, properties: { setting: %s }, requirements: [ %s ] }",
			n.name(n.renames), n.kind, strings.Join(former, ", "), n.createFirst, n.setting, strings.Join(requirements, ", ")))
	}
	return strings.Join(nodes, ", ")
}

func (d design) clone() design {
	copied := design{}
	for slot, n := range d {
		n.targets = maps.Clone(n.targets)
		copied[slot] = n
	}
	return copied
}

// change edits some templates. Ordered requirements point to lower ranks, and the ranks themselves
// may turn round, so that one design can contradict the order of the one before.
func (d design) change(t *rapid.T, renames map[int]int) {
	const slots = 5
	for slot := range slots {
		n, present := d[slot]
		switch edit := rapid.SampledFrom([]string{"keep", "tune", "rename", "drop", "redraw"}).Draw(t, "edit"); {
		case !present || edit == "redraw":
			n = template{slot: slot, kind: rapid.SampledFrom([]string{"Shifting", "Tunable", "Part"}).Draw(t, "kind"), setting: "s", targets: map[string]int{}}
			n.createFirst = rapid.Bool().Draw(t, "create first")
			for _, requirement := range []string{"needs", "reads", "host", "wired", "watches"} {
				if rapid.Bool().Draw(t, requirement) {
					n.targets[requirement] = rapid.IntRange(0, slots-1).Draw(t, "target")
				}
			}
		case edit == "drop":
			delete(d, slot)
			continue
		case edit == "rename":
			renames[slot]++
		case edit == "tune":
			n.setting += "x"
		}
		n.renames = renames[slot]
		d[slot] = n
	}
	upwards := rapid.IntRange(0, 7).Draw(t, "direction") == 5
	for _, n := range d {
		maps.DeleteFunc(n.targets, func(requirement string, slot int) bool {
			return requirement != "watches" && (slot == n.slot || slot > n.slot != upwards)
		})
	}
}

// A thing is what the operations of one instance have made outside.
type thing struct {
	id, setting, peers string
	started            bool
}

// An outside is the world that operations act on.
type outside struct {
	*world
	t        *rapid.T
	things   map[string]*thing // nodes and relationships, by instance
	finished map[string]bool   // the keys of steps whose success is stored
}

func (o *outside) act(walk *plan.Walk, task *plan.Task) value.Value {
	instance, inputs := task.Record.Instance, task.Call.Inputs
	if o.things[instance] == nil {
		o.things[instance] = &thing{}
	}
	made := o.things[instance]
	switch task.Step.Operation {
	case plan.Create:
		for _, id := range task.Record.Spec.Waits {
			if target := walk.State()[plan.Address{Node: id}]; target == nil || !o.things[target.Instance].started {
				o.t.Fatalf("%s is created before %s has started", task.Step.Node, id)
			}
		}
		fallthrough
	case plan.Modify:
		made.setting, made.peers = inputs.Get("setting").Str(), inputs.Get("peers").Text()
		if len(task.Call.Outputs) > 0 {
			made.id = task.Key
		}
	case plan.Start, plan.AddSource:
		made.started = true
	case plan.Stop, plan.RemoveTarget:
		made.started = false
	case plan.Delete, plan.RemoveSource:
		delete(o.things, instance)
	}
	return value.Map(value.Entry{Key: "id", Value: value.String(made.id)})
}

func (o *outside) run(nodes string, troubled bool) {
	_, complete := o.carryOut(o.walk(o.plan(nodes)), troubled)
	o.endRun(complete)
}

// carryOut ends tasks in any order. If it is troubled, tasks may fail, and the process may die before the run has ended.
func (o *outside) carryOut(walk *plan.Walk, troubled bool) (ended, complete bool) {
	var running []*plan.Task
	for {
		for task := walk.Next(); task != nil; task = walk.Next() {
			if running = append(running, task); o.finished[task.Key] {
				o.t.Fatalf("%s runs again", task.Step.ID())
			}
		}
		if o.store(walk); len(running) == 0 {
			break
		}
		i := rapid.IntRange(0, len(running)-1).Draw(o.t, "task")
		task, fate := running[i], 0
		if running = slices.Delete(running, i, i+1); troubled {
			fate = rapid.IntRange(0, 30).Draw(o.t, "fate")
		}
		o.t.Log(task.Step.ID())
		switch fate {
		case 11:
			return false, false
		case 12:
			o.act(walk, task)
			return false, false
		case 13:
			walk.End(task, value.Value{}, errors.New("it failed at once"))
		case 14:
			walk.End(task, o.act(walk, task), errors.New("it failed at the end"))
		default:
			walk.End(task, o.act(walk, task), nil)
			o.finished[task.Key] = true
		}
	}
	if complete = walk.Close(); !complete && !troubled {
		o.t.Fatalf("a run without trouble was not complete")
	}
	o.store(walk)
	return true, complete
}

func (o *outside) mustEqual(d design) {
	state := o.state()
	thingAt := func(a plan.Address) *thing {
		if state[a] == nil || o.things[state[a].Instance] == nil || !o.things[state[a].Instance].started {
			o.t.Fatalf("%s is not running", a)
		}
		return o.things[state[a].Instance]
	}
	count := 0
	for _, n := range d {
		id, peers := n.name(n.renames), "[]"
		if target, found := d.target(n, "reads"); found {
			peers = `["` + thingAt(plan.Address{Node: target}).id + `"]`
		}
		if made := thingAt(plan.Address{Node: id}); made.setting != n.setting || made.peers != peers {
			o.t.Fatalf("%s is %+v, want the setting %s and the peers %s", id, made, n.setting, peers)
		}
		count++
		for _, requirement := range []string{"wired", "watches"} {
			if target, found := d.target(n, requirement); found {
				thingAt(plan.Address{Node: id, Requirement: requirement, Target: target})
				count++
			}
		}
	}
	if len(o.things) != count || len(state) != count {
		o.t.Fatalf("there are %d things and %d records, want %d", len(o.things), len(state), count)
	}
}

func TestTheWorldEndsEqualToTheDesign(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := &outside{world: newWorld(t), t: t, things: map[string]*thing{}, finished: map[string]bool{}}
		d, renames := design{}, map[int]int{}
		hasWorkflows, revisions := rapid.Bool().Draw(t, "workflows"), []design{}
		for range rapid.IntRange(1, 6).Draw(t, "revisions") {
			if back := len(revisions) - 2; back >= 0 && rapid.Bool().Draw(t, "go back") {
				d = revisions[back].clone()
			} else {
				d.change(t, renames)
			}
			revisions = append(revisions, d.clone())
			text := d.String()
			if hasWorkflows {
				text = d.withWorkflows(t)
			}
			t.Log(text)
			for range rapid.IntRange(0, 2).Draw(t, "troubled runs") {
				o.run(text, true)
			}
			if rapid.Bool().Draw(t, "seen through") {
				o.run(text, false)
				o.mustEqual(d)
				if hasWorkflows && len(d) > 0 {
					o.restart()
					o.mustEqual(d)
				}
				if changes := o.changes(text); changes != "" {
					t.Fatalf("a second plan has the changes %s", changes)
				}
			}
		}
		o.run("", true)
		o.run("", false)
		o.mustEqual(design{})
	})
}
