package graph

import (
	"iter"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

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

// HasSecretOutputs reports whether an output of an operation, implemented or not, becomes a secret.
func (e *Entity) HasSecretOutputs(iface, operation string) bool {
	return slices.ContainsFunc(e.sinks(e.operation(iface, operation)), func(s sink) bool { return s.schema.Secret() || s.declared.Secret() })
}
