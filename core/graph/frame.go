package graph

import (
	"iter"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// A Frame is where the activities of a workflow or trigger are evaluated: a service, and the inputs
// of a workflow, which hide the service's. Nothing is remembered, so values follow the attributes.
type Frame struct {
	*scope
	workflow *check.Workflow // nil outside a workflow
	// given gives what the workflow's caller supplies for an input.
	given func(name string) value.Value
	open  []string // the inputs that are being evaluated
}

// Frame gives the frame of the main service.
func (g *Graph) Frame() *Frame { return &Frame{scope: g.root} }

// Frame gives the frame of the service that has the group or policy.
func (c *Collective) Frame() *Frame { return &Frame{scope: c.scope} }

// InnerFrame gives the frame of the service that stands in for a substituted node.
func (n *Node) InnerFrame() *Frame { return &Frame{scope: n.inner} }

// Workflow finds a workflow of the frame's service, or gives nil.
func (f *Frame) Workflow(name string) *check.Workflow { return f.service.Workflows.Get(name) }

// Enter gives the frame of a workflow whose inputs are taken from a map.
func (f *Frame) Enter(w *check.Workflow, inputs func() value.Value) *Frame {
	return &Frame{scope: f.scope, workflow: w, given: func(name string) value.Value { return inputs().Get(name) }}
}

// Targets gives the nodes of a node template, or the members of a group.
func (f *Frame) Targets(name string) []*Node {
	t := f.service.Template(name)
	var nodes []*Node
	for _, member := range check.WithMembers([]*check.Template{t}) {
		if member.Type.Kind == model.NodeKind {
			nodes = append(nodes, f.nodesOf(member)...)
		}
	}
	return nodes
}

// Input implements eval.Scope.
func (f *Frame) Input(name string) (value.Value, bool) {
	if f.workflow == nil || !f.workflow.Inputs.Has(name) || slices.Contains(f.open, name) {
		return f.scope.Input(name)
	}
	f.open = append(f.open, name) // so that its default can be the service's input of the same name
	defer func() { f.open = f.open[:len(f.open)-1] }()
	p, v := f.workflow.Inputs.Get(name), f.given(name)
	if v.IsAbsent() {
		v = f.env(nil).Eval(p.Given())
	}
	subject := eval.Subject{What: "input", Name: name, Owner: f.workflow.Name}
	if v.IsAbsent() && p.Required && p.Given() == nil {
		f.g.diags.Add(diag.MissingValue, p.Decl.Name.Span, "input %q of workflow %q needs a value", name, f.workflow.Name)
	}
	return f.carry(v, p.Schema, p.Decl.Name, subject), true
}

// InputNames implements eval.Scope.
func (f *Frame) InputNames() iter.Seq[string] {
	if f.workflow == nil {
		return f.scope.InputNames()
	}
	return slices.Values(slices.AppendSeq(slices.Collect(f.workflow.Inputs.Names()), f.scope.InputNames()))
}

func (f *Frame) env(self *Entity) *eval.Env {
	env := f.scope.env(self)
	env.Scope = f
	return env
}

// Holds reports whether all of some conditions are true. One that compares something with no value is not.
func (f *Frame) Holds(self *Entity, conditions ...*model.Expr) (holds bool, problems diag.List) {
	problems = f.g.collect(func() {
		holds = !slices.ContainsFunc(conditions, func(e *model.Expr) bool {
			if e == nil {
				return false
			}
			v := f.env(self).Condition(e, "a condition")
			if !v.IsKnown() && !f.g.faulty() {
				f.g.diags.Add(diag.EvaluationFailed, e.Span(), "a condition cannot be evaluated")
			}
			return !v.Bool()
		})
	})
	return holds, problems
}

// Assigned evaluates the inputs that an activity gives a workflow, as a map. It is for the function
// that Enter is given, as its mistakes are reported with those of what reads them.
func (f *Frame) Assigned(self *Entity, inputs []model.Assignment) value.Value {
	assigned := value.Map()
	for _, input := range inputs {
		assigned = assigned.With(input.Name.Text, f.env(self).Eval(input.Value))
	}
	return assigned
}

// Overrides evaluates the inputs that an activity gives an operation, as a map.
func (f *Frame) Overrides(e *Entity, iface, operation string, inputs []model.Assignment) (overrides value.Value, problems diag.List) {
	i, op := e.operation(iface, operation)
	problems = f.g.collect(func() {
		overrides = f.Assigned(e, inputs)
		for _, input := range inputs {
			if name := input.Name.Text; types.InputsOf(i.Type, op).Has(name) {
				subject := eval.Subject{What: "input", Name: name, Owner: operation}
				overrides = overrides.With(name, f.carry(overrides.Get(name), types.InputsOf(i.Type, op).Get(name).Schema, input.Name, subject))
			}
		}
	})
	return overrides, problems
}

// Performer gives an entity with one interface and one operation, both named as the frame's workflow
// is. That has the workflow's implementation and outputs, so they are called and delivered as any are.
func (f *Frame) Performer() *Entity {
	w, iface, template := f.workflow, &types.Type{}, &check.Template{}
	iface.Operations.Put(w.Name, &types.Operation{Name: w.Name, Implementation: w.Decl.Implementation, Outputs: w.Outputs})
	template.Interfaces.Put(w.Name, &types.Interface{Name: w.Name, Type: iface})
	return &Entity{ID: f.prefix + w.Name, Type: &types.Type{Name: "Workflow"}, scope: f.scope, kind: model.GroupKind, template: template}
}

// Inputs evaluates all the inputs of the frame's workflow, as a map.
func (f *Frame) Inputs() (inputs value.Value, problems diag.List) {
	inputs = value.Map()
	problems = f.g.collect(func() {
		for name := range f.workflow.Inputs.Names() {
			v, _ := f.Input(name)
			inputs = inputs.With(name, v)
		}
	})
	return inputs, problems
}

// WorkflowNames lists the workflows of the frame's service.
func (f *Frame) WorkflowNames() iter.Seq[string] { return f.service.Workflows.Names() }

// Group gives the group of a name in the frame's service, or nil.
func (f *Frame) Group(name string) *Collective {
	if t := f.service.Template(name); t != nil && t.Type.Kind == model.GroupKind {
		return f.collective(t)
	}
	return nil
}
