package plan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"libretto/core/value"
)

// begin records the intent to run a step of the lifecycle. A workflow may amend the call.
func (w *Walk) begin(step *Step, amend func(*Call) *Call) (*Task, error) {
	a, op := step.Address, step.Operation
	record, design := w.state[a], w.designName
	var spec *Spec
	if op.Removes() {
		spec, design = record.Spec, record.Origin.Design
	} else {
		spec = w.design.Describe(a)
	}
	if w.isNeedless(op, record, spec) {
		return nil, nil
	}
	call := spec.Calls[op]
	if op.Removes() {
		call = record.removal(op)
	}
	if amend != nil {
		call = amend(call)
	}
	if call.Problem != nil && !op.Removes() {
		return nil, call.Problem
	}
	if err := w.host.Allow(call); err != nil {
		return nil, err
	} else if op == Modify {
		if err := w.confirmSupply(a); err != nil {
			return nil, err
		}
	}

	record = w.recordOf(a)
	key := record.Instance + "-" + string(op)
	switch record.Stated = ""; op {
	case Ready:
		key = fmt.Sprintf("%s-%d", key, record.Revision)
	case Modify:
		if record.Attempt == nil || len(compare(&Record{Address: a, Spec: record.Attempt, Complete: true}, spec)) > 0 {
			record.Revision++
		}
		record.Attempt, key = spec, fmt.Sprintf("%s-%d", key, record.Revision)
	case TargetChanged:
		key = fmt.Sprintf("%s-%d", key, w.targetRevision(record))
	default:
		if !op.Removes() {
			w.adopt(record, spec)
		}
		if !record.began(op) {
			record.Begun = append(record.Begun, op)
		}
	}
	w.Save(record)
	task := &Task{Step: step, Call: call, Record: record, Key: key, Design: design}
	task.premature = step.Activity != "" && !op.Removes() && w.isPremature(call)
	task.finish = func(outputs value.Value) error { return w.finish(task, outputs) }
	return task, nil
}

// isNeedless reports whether a change was planned for values that have turned out the same, or a
// workflow has done the work.
func (w *Walk) isNeedless(op Operation, record *Record, spec *Spec) bool {
	switch {
	case record == nil:
		return false
	case op == Modify:
		return record.Attempt == nil && record.Drift == nil && len(compare(record, spec)) == 0
	case op == TargetChanged:
		return record.Revision == w.targetRevision(record)
	case op == Ready:
		return record.Complete && !record.Unready
	case op.Removes():
		return record.did(op) || record.did(Delete)
	}
	return record.did(op) || record.Complete
}

func (w *Walk) targetRevision(link *Record) int {
	if target := w.state[node(link.Target)]; target != nil {
		return target.Revision
	}
	return 0
}

// finish records that a task has succeeded.
func (w *Walk) finish(task *Task, outputs value.Value) error {
	record, op := task.Record, task.Step.Operation
	deliver := w.deliver
	if op.Removes() {
		deliver = w.deliverToFormer
	}
	if err := deliver(record, op, outputs); err != nil {
		return err
	}
	switch op {
	case Modify:
		record.Attempt, record.Drift, record.Unready = nil, nil, w.design.implements(record.Address, Ready)
	case Ready:
		record.Unready = false
	case TargetChanged:
		record.Revision = w.targetRevision(record)
	default:
		record.Done = append(record.Done, op)
	}
	if !op.Removes() && op != Ready {
		w.acted[record.Address] = true
		w.noteInputs(task)
		w.refresh(record, true)
	}
	w.Save(record)
	return nil
}

func (w *Walk) deliver(from *Record, op Operation, outputs value.Value) error {
	deliveries, err := w.design.Deliver(from.Address, op, outputs)
	if op == Ready {
		from = nil
	}
	w.absorb(deliveries, from)
	return err
}

// absorb records attributes. The caller itself refreshes the record that it names, if any.
func (w *Walk) absorb(deliveries []Delivery, from *Record) {
	for _, d := range deliveries {
		w.amend(w.recordOf(d.To), from, func(record *Record) { record.set(d.Attribute) })
	}
}

// amend changes a node's attributes, by which it does not itself count as changed.
func (w *Walk) amend(record, except *Record, edit func(*Record)) {
	wasCurrent := record != except && len(compare(record, w.design.Describe(record.Address))) == 0
	edit(record)
	w.restore(record.Address)
	if wasCurrent {
		w.refresh(record, true)
	}
	w.Save(record)
}

// deliverToFormer lets the later operations of a teardown use the outputs of an earlier one.
func (w *Walk) deliverToFormer(record *Record, op Operation, outputs value.Value) error {
	if op == Delete || op == RemoveSource || len(record.Spec.Calls[op].Outputs) == 0 {
		return nil
	}
	design, err := w.Former(record.Origin.Design)
	if err != nil {
		return err
	}
	own := record.Origin.Address
	design.RestoreAll(w.state)
	design.Restore(own, record, true)
	before := design.Describe(own)
	deliveries, err := design.Deliver(own, op, outputs)
	for _, d := range deliveries {
		if d.To == own {
			record.set(d.Attribute)
		}
	}
	design.Restore(own, record, true)
	// Other inputs keep their old values, even if the nodes that they came from have changed since.
	for later, call := range design.Describe(own).Calls {
		if kept := record.Spec.Calls[later]; kept != nil && later.Removes() {
			for _, d := range differences("", before.Calls[later].inputs(), call.inputs()) {
				kept.Inputs.Value = kept.Inputs.With(d.Name, d.New)
			}
		}
	}
	return err
}

func (r *Record) set(attribute Attribute) {
	r.Attributes = slices.DeleteFunc(slices.Clone(r.Attributes), func(a Attribute) bool { return a.Key == attribute.Key })
	r.Attributes = append(r.Attributes, attribute)
}

// pass does the bookkeeping of a step at which nothing runs.
func (w *Walk) pass(step *Step) error {
	a := step.Address
	switch step.Operation {
	case gone:
		w.remove(a)
	case up:
		if err := w.confirmSupply(a); err != nil {
			return err
		}
		record := w.recordOf(a)
		built := !record.Complete
		if built {
			record.Complete, w.acted[a] = true, true
			w.restore(a)
			w.Save(record)
		}
		// A relationship that is not told of changes keeps count all the same, in case it is one day.
		if revision := w.targetRevision(record); !a.IsNode() && record.Revision != revision {
			record.Revision = revision
			w.Save(record)
		}
		w.wanted[a] = true
		w.refresh(record, built || record.Spec.Passive)
	}
	return nil
}

// remove takes something off the record.
func (w *Walk) remove(a Address) {
	w.unsaved[w.state[a].Instance] = nil
	delete(w.state, a)
	if _, isWanted := w.wanted[a]; isWanted {
		w.restore(a)
	}
}

// recordOf gives the record of something wanted, and starts one if it has none.
func (w *Walk) recordOf(a Address) *Record {
	if w.state[a] == nil {
		w.state[a] = &Record{Address: a, Instance: w.host.NewInstance()}
		w.adopt(w.state[a], w.design.Describe(a))
	}
	return w.state[a]
}

// refresh gives a record its spec as it now is. Unless it is forced, it leaves one alone that has
// changed in a way that counts, so that the next plan sees that.
func (w *Walk) refresh(record *Record, force bool) {
	spec := w.describeAsRun(record.Address)
	if !force && len(compare(record, spec)) > 0 {
		return
	}
	if w.unsaved[record.Instance] == record && record.Origin == (Origin{w.designName, record.Address}) { // comparing would spare no write
		record.Spec = spec
		return
	}
	old, oldErr := json.Marshal(record.Spec)
	now, nowErr := json.Marshal(spec)
	if cmp.Or(oldErr, nowErr) != nil || !bytes.Equal(old, now) || len(spec.Flows) > 0 { // a workflow's text is in its origin
		w.adopt(record, spec)
	}
}

func (w *Walk) adopt(record *Record, spec *Spec) {
	record.Spec, record.Origin = spec, Origin{w.designName, record.Address}
	w.Save(record)
}

func (w *Walk) restore(a Address) { w.design.Restore(a, w.state[a], true) }
