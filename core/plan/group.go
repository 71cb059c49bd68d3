package plan

import (
	"slices"

	"libretto/core/graph"
	"libretto/core/types"
	"libretto/core/value"
)

// addGroup plans a group that has operations of its own, as TOSCA 1.0 to 1.2 allow, like a node
// that depends on all its members.
func (d *Design) addGroup(group *graph.Collective) {
	hasOperations := func(i *types.Interface) bool { return slices.ContainsFunc(i.Type.Operations.Items(), isImplemented) }
	if !slices.ContainsFunc(group.Interfaces(), hasOperations) {
		return
	}
	id := group.ID
	if d.subjects[node(id)] != nil {
		id += " (group)"
	}
	s := standIn(id, &group.Entity)
	s.group = group
	s.findOperations()
	d.add(s)
}

// describeGroup has a change of the members count as one of the group.
func describeGroup(group *graph.Collective, spec *Spec) {
	var members []value.Value
	for _, n := range group.Members {
		spec.Waits, members = append(spec.Waits, n.ID), append(members, value.String(n.ID))
	}
	spec.Extras.Value = value.Map().With("members", value.List(members...))
}

// groupWith gives the group that a name stands for, if that itself implements an operation.
func (d *Design) groupWith(frame *graph.Frame, name, operation string) *subject {
	group := frame.Group(name)
	if group == nil || d.byEntity[&group.Entity] == nil {
		return nil
	}
	s := d.byEntity[&group.Entity]
	if i, op, found := s.find(operation); found && isImplemented(i.Type.Operations.Get(op)) {
		return s
	}
	return nil
}
