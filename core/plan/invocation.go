package plan

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"libretto/core/check"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// An invocation is an activity's call of an operation.
type invocation struct {
	*compiler
	step   *Step
	target *subject
	named  operationName
	role   Operation // in the lifecycle, or ""
	amend  func(*Call) *Call
	passed []passedOutput
}

func (c *compiler) call(path string, frame *graph.Frame, target *subject, i *types.Interface, name string, inputs []model.Assignment) script {
	n := target.node
	if target.IsNode() && n.Substitute() != nil {
		for _, m := range n.Substitute().Substitution.Decl.Operations {
			if m.Interface.Text == i.Name && m.Operation.Text == name {
				return c.workflow(path+"/"+n.ID+"/", n.InnerFrame(), m.Workflow.Text, func() value.Value { return frame.Assigned(target.entity, inputs) })
			}
		}
	}
	if n.Directive != check.Create || !isImplemented(i.Type.Operations.Get(name)) {
		return nothing
	}
	v := &invocation{compiler: c, target: target, named: operationName{i.Name, name}, role: roleOf(target.Address, i, name)}
	v.amend = func(call *Call) *Call {
		amended := *call
		overrides, problems := frame.Overrides(target.entity, i.Name, name, inputs)
		for name, input := range overrides.Entries() {
			amended.Inputs.Value = amended.Inputs.With(name, input)
		}
		amended.Problem = cmp.Or(errorOf(problems), call.Problem)
		return &amended
	}
	v.step = &Step{Address: target.Address, Operation: cmp.Or(v.role, Operation(i.Name+"."+name)), Activity: path}
	v.list(c.open)
	if c.purpose == building {
		return inTurn(v.modifySuppliers, v.run)
	}
	return v.run
}

// list adds the call to the plan's operations. It lies in some workflows.
func (v *invocation) list(open []*performer) {
	v.passTo(open)
	v.step.Call = v.describe()
	v.step.Call.Problem = nil // an earlier activity may mend it
	v.plan.activities = append(v.plan.activities, v.step)
}

func (v *invocation) describe() *Call {
	return v.amend(v.design.call(v.target, v.step.Operation, v.named))
}

// counts reports whether the call is the lifecycle's own, which the workflow makes in its place.
func (v *invocation) counts(w *Walk) bool {
	record := w.state[v.target.Address]
	switch {
	case v.role.Removes():
		return v.purpose == removing
	case v.purpose == removing || !slices.Contains(lifecycleOf(v.target.Address).build, v.role):
		return false
	}
	return v.purpose == building || record == nil || !record.Complete
}

func (v *invocation) run(w *Walk, then func(error)) {
	a, counts := v.target.Address, v.counts(w)
	// A relationship without a lifecycle has no record, so its source's serves.
	record := w.state[a]
	if !counts {
		record = cmp.Or(record, w.state[node(a.Node)])
	}
	switch {
	case v.purpose == removing && (record == nil || counts && (!record.touched() || !v.removes(a) || record.Spec.Calls[v.role] == nil)):
		then(nil)
		return
	case v.purpose == building && record == nil && !counts:
		record = w.recordOf(node(a.Node))
	}
	v.runOn(w, record, then)
}

func (v *invocation) runOn(w *Walk, record *Record, then func(error)) {
	a, counts := v.target.Address, v.counts(w)
	// What leads the lifecycle may be continued by another run, for as long as the node is the same.
	mark := Mark{Key: v.step.ID()}
	if v.purpose != operating && !counts {
		mark = Mark{Key: v.key(w, record), Lasting: true}
	}
	switch m, ended := w.Marks[mark.Key]; {
	case ended && m.Yes:
		then(nil)
		return
	case ended:
		w.report(v.step, Failed, errFailedBefore)
		then(errFailedBefore)
		return
	}
	begin := func() (*Task, error) {
		if counts {
			return w.begin(v.step, v.amend)
		}
		return v.begin(w, record)
	}
	w.runnable = append(w.runnable, turn{v.step, v.passing(w, begin), func(err error) {
		if err == nil && counts && v.role == Start {
			w.complete(a)
		}
		mark.Yes, mark.Lasting = err == nil, mark.Lasting && err == nil
		w.mark(mark)
		then(err)
	}})
}

// key is the same on every attempt, which for a workflow that leads the lifecycle may be in another run.
func (v *invocation) key(w *Walk, record *Record) string {
	place := v.step.ID()
	if v.purpose == operating {
		place += " " + w.designName
	}
	sum := sha256.Sum256([]byte(place))
	return fmt.Sprintf("%s-%x", record.Instance, sum[:8])
}

func (v *invocation) begin(w *Walk, record *Record) (*Task, error) {
	if record == nil {
		return nil, errors.New("the node has not been created")
	}
	call := v.describe()
	if err := cmp.Or(call.Problem, w.host.Allow(call)); err != nil {
		return nil, err
	}
	if v.role == Delete {
		if v.purpose != operating {
			return nil, errors.New("a workflow that builds cannot delete")
		} else if err := w.host.AllowDelete(record); err != nil {
			return nil, err
		}
	}
	finish := func(outputs value.Value) error { return v.finish(w, outputs) }
	return &Task{Step: v.step, Call: call, Record: record, Key: v.key(w, record), Design: cmp.Or(v.origin, w.designName), finish: finish}, nil
}

func (v *invocation) finish(w *Walk, outputs value.Value) error {
	a := v.target.Address
	deliveries, err := v.design.deliveries(v.target.entity, v.named, outputs)
	switch {
	case err != nil:
	case v.role == Delete && w.state[a] != nil:
		w.remove(a)
	default:
		v.absorb(w, deliveries)
	}
	return err
}

func (c *compiler) absorb(w *Walk, deliveries []Delivery) {
	if c.purpose != removing {
		w.absorb(deliveries, nil)
		return
	}
	for _, d := range deliveries {
		if record := w.state[d.To]; record != nil {
			record.set(d.Attribute)
			c.design.Restore(d.To, record, true)
			w.Save(record)
		}
	}
}
