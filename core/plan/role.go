package plan

import (
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/types"
)

// RoleOf gives the place in the lifecycle that an operation of a node or relationship has, or "".
func RoleOf(e *graph.Entity, i *types.Interface, operation string) Operation {
	if e.Type.Kind == model.NodeKind {
		return roleOf(node(e.ID), i, operation)
	}
	return roleOf(Address{Requirement: e.ID}, i, operation)
}

// IsProtected reports whether replacing or deleting a node needs a confirmation.
func IsProtected(n *graph.Node) bool { return flag(n, "protected") }
