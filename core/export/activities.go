package export

import (
	"slices"
	"strings"

	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// Triggers gives those of a policy's types, and then its own.
func Triggers(policy *graph.Collective) []*model.Trigger {
	triggers := policy.Decl().Triggers
	for t := range policy.Type.Ancestry() {
		triggers = slices.Concat(t.Decl.Triggers, triggers)
	}
	return triggers
}

// SecretIn gives the variable for an input of an activity if that is a secret written in the design, and otherwise nothing.
func (j *Job) SecretIn(activity *model.Activity, input model.Assignment) value.Value {
	name, subject := input.Name.Text, activity.Subject.Text
	isSecret := func(inputs *types.Table[*types.Property]) bool {
		return inputs.Has(name) && inputs.Get(name).Schema.Secret()
	}
	takesSecret := func(i *types.Interface) bool {
		op := i.Type.Operations.Get(subject[strings.LastIndexByte(subject, '.')+1:])
		return op != nil && isSecret(types.InputsOf(i.Type, op))
	}
	if input.Value.Kind != model.Literal {
		return value.Value{}
	}
	flow := j.design.Service.Workflows.Get(subject)
	if flow != nil && isSecret(&flow.Inputs) || slices.ContainsFunc(j.Graph.Nodes, func(n *graph.Node) bool {
		return slices.ContainsFunc(n.Interfaces(), takesSecret) ||
			slices.ContainsFunc(n.Relationships, func(r *graph.Relationship) bool { return slices.ContainsFunc(r.Interfaces(), takesSecret) })
	}) {
		return j.Hide(input.Value.Value.Secret(), subject+"."+name)
	}
	return value.Value{}
}
