package plan

import (
	"cmp"
	"slices"

	"libretto/core/check"
	"libretto/core/graph"
	"libretto/core/types"
	"libretto/core/value"
)

// A performer is a workflow as an operation, for its implementation and its outputs.
type performer struct {
	*subject
	flow  *check.Workflow
	named operationName
	// calls counts the operations that its steps call, and given has the outputs that those declare.
	calls int
	given map[string]bool
}

func newPerformer(frame *graph.Frame, flow *check.Workflow) *performer {
	entity := frame.Performer()
	return &performer{subject: standIn("(workflow "+entity.ID+")", entity), flow: flow, named: operationName{flow.Name, flow.Name}, given: map[string]bool{}}
}

// standIn lets something that is no node have operations and a record as if it were. It has no host.
func standIn(id string, entity *graph.Entity) *subject {
	return &subject{Address: node(id), entity: entity, node: &graph.Node{Entity: graph.Entity{ID: id, Type: entity.Type}, Directive: check.Create}}
}

// IsWorkflow reports whether the record only holds what a workflow's implementation has made. It lasts until all is deleted.
func (r *Record) IsWorkflow() bool { return r.Spec.Workflow }

// implemented compiles a workflow that a handler runs, with the workflow's inputs as its own.
func (c *compiler) implemented(path string, frame *graph.Frame, p *performer) script {
	if !isImplemented(p.entity.Interfaces()[0].Type.Operations.Get(p.flow.Name)) {
		return c.refuse("the implementation of workflow %q names no primary artifact", p.flow.Name)
	}
	v := &invocation{compiler: c, target: p.subject, named: p.named, step: &Step{Address: p.Address, Operation: Operation(p.flow.Name), Activity: path}}
	v.amend = func(call *Call) *Call {
		inputs, problems := frame.Inputs()
		call.Inputs.Value, call.Problem = inputs, cmp.Or(errorOf(problems), call.Problem)
		return call
	}
	v.list(c.open[:len(c.open)-1])
	return func(w *Walk, then func(error)) {
		// What tears down may leave no record behind, so it borrows that of a node which goes after it.
		if c.purpose == removing {
			v.runOn(w, w.state[c.holder], then)
			return
		}
		if w.state[p.Address] == nil {
			spec := &Spec{Type: p.entity.Type.Name, Workflow: true}
			w.state[p.Address] = &Record{Address: p.Address, Instance: w.host.NewInstance(), Spec: spec, Origin: Origin{w.designName, p.Address}, Complete: true}
			w.Save(w.state[p.Address])
		}
		v.runOn(w, w.state[p.Address], then)
	}
}

// passTo finds the outputs of some enclosing workflows that the operation declares by the same name.
func (v *invocation) passTo(open []*performer) {
	declared := v.target.entity.Interfaces()
	i := slices.IndexFunc(declared, func(i *types.Interface) bool { return i.Name == v.named.iface })
	outputs := &declared[i].Type.Operations.Get(v.named.name).Outputs
	for _, p := range open {
		p.calls++
		for _, output := range p.flow.Outputs.Items() {
			if output.Mapping != nil && outputs.Has(output.Name) {
				p.given[output.Name], v.passed = true, append(v.passed, passedOutput{p, output.Name})
			}
		}
	}
}

// A passedOutput is one of an operation's that is also one of a workflow's.
type passedOutput struct {
	to   *performer
	name string
}

// passing has a task deliver its outputs as those of the workflows that it runs in, too.
func (v *invocation) passing(w *Walk, begin func() (*Task, error)) func() (*Task, error) {
	return func() (*Task, error) {
		task, err := begin()
		if task == nil || len(v.passed) == 0 {
			return task, err
		}
		call, finish := *task.Call, task.finish
		for _, passed := range v.passed {
			call.SecretOutputs = call.SecretOutputs || passed.to.entity.HasSecretOutputs(passed.to.flow.Name, passed.to.flow.Name)
			if !slices.Contains(call.Outputs, passed.name) {
				call.Outputs = append(slices.Clip(call.Outputs), passed.name)
			}
		}
		task.Call, task.finish = &call, func(outputs value.Value) error {
			for _, passed := range v.passed {
				deliveries, err := v.design.deliveries(passed.to.entity, passed.to.named, value.Map().With(passed.name, outputs.Get(passed.name)))
				if err != nil {
					return err
				}
				v.absorb(w, deliveries)
			}
			return finish(outputs)
		}
		return task, nil
	}
}

// checkOutputs refuses a workflow with steps that maps an output which nothing gives it.
func (c *compiler) checkOutputs(p *performer) {
	for _, output := range p.flow.Outputs.Items() {
		if output.Mapping != nil && p.calls > 0 && !p.given[output.Name] {
			c.refuse("workflow %q has the output %q, but no operation that it calls declares an output of that name", p.flow.Name, output.Name)
		}
	}
}

// workflowCalls describes the implementations of a service's workflows.
func (d *Design) workflowCalls(frame *graph.Frame) (calls []*Call) {
	for name := range frame.WorkflowNames() {
		if flow := frame.Workflow(name); flow.Decl.Implementation != nil && flow.Decl.Implementation.Primary != nil {
			p := newPerformer(frame.Enter(flow, noInputs), flow)
			calls = append(calls, d.call(p.subject, Operation(name), p.named))
		}
	}
	return calls
}
