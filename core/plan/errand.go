package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/value"
)

// An errand is a plan that does something to what is deployed, and leads to no other design.
func errand(design *Design, state State, options Options) *Plan {
	p := &Plan{Options: options, design: design, before: state, state: state.Reinstated(), Steps: make([]Step, 1)}
	if design != nil {
		design.RestoreAll(p.state)
	}
	return p
}

// RunWorkflow plans a workflow of the main service. Inputs is a map.
func RunWorkflow(design *Design, state State, options Options, name string, inputs value.Value) (*Plan, error) {
	if LeadsLifecycle(name) {
		return nil, fmt.Errorf("workflow %q is run by apply or destroy, and not by itself", name)
	}
	p, frame := errand(design, state, options), design.graph.Frame()
	c, given := &compiler{plan: p, design: design}, func() value.Value { return inputs }
	if p.Steps[0].script = c.workflow("", frame, name, given); c.err != nil {
		return nil, c.err
	}
	if _, begun := options.Marks[name]; !begun {
		flow := frame.Workflow(name)
		if holds, err := design.preconditionHolds(frame.Enter(flow, given), flow); !holds {
			return nil, cmp.Or(err, unmet(name))
		}
	}
	return p, nil
}

// CheckDrift plans to run Check on each working node that implements it.
func CheckDrift(design *Design, state State, options Options) *Plan {
	p := errand(design, state, options)
	var checks []script
	for _, record := range p.state.Sorted() {
		if !record.Complete || record.isLeaving() || record.Spec.Calls[Check] == nil {
			continue
		}
		step := &Step{Address: record.Address, Operation: Check, Call: record.Spec.Calls[Check]}
		p.activities = append(p.activities, step)
		checks = append(checks, func(w *Walk, then func(error)) {
			w.runnable = append(w.runnable, turn{step, func() (*Task, error) { return w.beginCheck(step, record) }, then})
		})
	}
	p.Steps[0].script = together(checks...)
	return p
}

// beginCheck compares the real thing with what it was made from, which a failed change may have left behind the design.
func (w *Walk) beginCheck(step *Step, record *Record) (*Task, error) {
	if err := w.host.Allow(step.Call); err != nil {
		return nil, err
	}
	finish := func(outputs value.Value) error {
		found, missing := outputs.Get("differences"), structured(outputs.Get("missing")).Bool()
		switch record.Drift = nil; {
		case missing:
			record.Drift = &Drift{Text: "it no longer exists", Missing: true}
		case found.Kind() == value.ListKind && found.Len() > 0:
			var texts []string
			for _, difference := range found.Items() {
				texts = append(texts, difference.SecretIf(found.IsSecret()).Text())
			}
			record.Drift = &Drift{Text: strings.Join(texts, "; ")}
		case found.Len() > 0 || found.Str() != "":
			record.Drift = &Drift{Text: found.Text()}
		}
		w.Save(record)
		return nil
	}
	key := fmt.Sprintf("%s-%s-%s", record.Instance, Check, w.designName)
	return &Task{Step: step, Call: step.Call, Record: record, Key: key, Design: record.Origin.Design, finish: finish}, nil
}

// Forget plans to take a node and its relationships off the record, and to run nothing. The log of
// its one step says what may be left outside.
func Forget(state State, id string) (*Plan, error) {
	p := errand(nil, state, Options{})
	state = p.state
	record := state[node(id)]
	if record == nil {
		return nil, state.noSuchNode(id)
	}
	step := &Step{Address: record.Address, Operation: "forget"}
	p.Removed = []*Record{record}
	p.Changes = []Change{{Node: id, Type: record.Spec.Type, Action: ActionDelete, Reason: "it is forgotten, and what it made is left as it is"}}
	p.Steps[0].script = doing(func(w *Walk) {
		w.report(step, Running, nil)
		for _, forgotten := range state.Sorted() {
			if forgotten.Node == id || forgotten.Target == id {
				for _, trace := range forgotten.traces() {
					w.host.Log(step, forgotten.String()+" "+trace)
				}
				w.remove(forgotten.Address)
			}
		}
		w.report(step, Done, nil)
	})
	return p, nil
}

// traces lists what tells someone where to find the real thing.
func (r *Record) traces() []string {
	traces := []string{"was of type " + r.Spec.Type}
	for _, values := range []Kept{r.Spec.Properties, r.Spec.Attributes} {
		for name, v := range values.Entries() {
			if !v.IsAbsent() {
				traces = append(traces, fmt.Sprintf("had %s = %s", name, v.Text()))
			}
		}
	}
	for _, resource := range r.External() {
		traces = append(traces, resource.trace())
	}
	for _, path := range r.Files {
		traces = append(traces, "had the file "+path)
	}
	return traces
}

// Instance gives that of a deployed node.
func (s State) Instance(id string) (string, error) {
	if record := s.Reinstated()[node(id)]; record != nil {
		return record.Instance, nil
	}
	return "", s.noSuchNode(id)
}

func (s State) noSuchNode(id string) error {
	var ids []string
	for _, record := range s.Sorted() {
		ids = append(ids, record.Node)
	}
	return notAmong(fmt.Sprintf("there is no deployed node %q", id), id, ids)
}

func notAmong(message, name string, names []string) error {
	if near := diag.Nearest(name, slices.Values(names)); near != "" {
		return fmt.Errorf("%s; did you mean %q?", message, near)
	}
	return errors.New(message)
}
