package plan

import (
	"slices"

	"libretto/core/value"
)

// A workflow that builds may run a node before one whose attributes it reads has been made or modified. The node's
// record then keeps the inputs that its operations really had, so that the next plan sees it as changed.

// isPremature reports whether a call reads a node that is still to be made or modified.
func (w *Walk) isPremature(call *Call) bool {
	return slices.ContainsFunc(call.Reads, func(id string) bool {
		record := w.state[node(id)]
		return record == nil || !record.Complete || w.early[node(id)] != nil && !w.acted[node(id)] && !w.wanted[node(id)]
	})
}

// inputsGiven is what the operations of a node have been given, from the first that was premature.
type inputsGiven struct {
	premature map[Operation]value.Value
	// latest has each input as the last operation to get it did.
	latest value.Value
}

// noteInputs follows an operation that has succeeded.
func (w *Walk) noteInputs(task *Task) {
	a, op := task.Record.Address, task.Step.Operation
	if w.given[a] == nil && !task.premature {
		return
	} else if w.given[a] == nil {
		w.given[a] = &inputsGiven{premature: map[Operation]value.Value{}}
	}
	given, inputs := w.given[a], w.design.Describe(a).Calls[op].inputs() // again, as they may read its own outputs
	if task.premature {
		given.premature[op] = inputs
	}
	for name, v := range inputs.Entries() {
		given.latest = given.latest.With(name, v)
	}
}

// describeAsRun is Describe, but for the inputs whose present values no operation has had.
func (w *Walk) describeAsRun(a Address) *Spec {
	spec, given := w.design.Describe(a), w.given[a]
	if given == nil {
		return spec
	}
	for op, inputs := range given.premature {
		call := spec.Calls[op]
		for _, d := range differences("", inputs, call.Inputs.Value) {
			if !Same(given.latest.Get(d.Name), d.New) {
				call.Inputs.Value = call.Inputs.With(d.Name, d.Old)
			}
		}
	}
	return spec
}
