package tosca

import (
	"slices"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/value"
)

// An implied is a relationship that a flat template needs in place of a substitution.
type implied struct {
	requirement  string
	target       *graph.Capability
	relationship value.Value
}

// impliedBySubstitution keeps the order and the hosts that substitutions give. If nothing inside runs, none are needed.
func (w *writer) impliedBySubstitution(n *graph.Node) (all []implied) {
	waitFor := func(target *graph.Node) {
		if capabilities := target.Capabilities(); len(capabilities) > 0 {
			all = append(all, implied{requirement: "waits_for", target: capabilities[0]})
		} else {
			w.Fail(export.At(&n.Entity), "it must wait for %q, which has no capability", target.ID)
		}
	}
	for _, inner := range w.StandIns(n) {
		if w.runs(inner) {
			waitFor(inner)
		}
	}
	if !w.runs(n) || n.Substitute() != nil {
		return all
	}
	isHosted := false
	for outer := n; outer != nil; outer = outer.Parent {
		for _, r := range outer.Relationships {
			if inner := r.Capability.Inner(); r.Type.Hosts() && !isHosted && (outer != n || len(inner) > 0) {
				// The first relationship that hosts counts, and the node's own would come before this.
				if outer == n {
					w.Fail(export.At(&n.Entity), "its operations run on a machine inside the substituted node %q", r.Target.ID)
				}
				all = append(all, implied{"runs_on", append(inner, r.Capability)[0], value.String(w.types.add(r.Type))})
			} else if outer != n && r.Ordered && !slices.ContainsFunc(n.Relationships, func(own *graph.Relationship) bool { return own.Target == r.Target }) {
				waitFor(r.Target)
			}
			isHosted = isHosted || r.Type.Hosts()
		}
	}
	return all
}

// runs reports whether a node, or one that stands in for it, has an operation.
func (w *writer) runs(n *graph.Node) bool {
	return slices.ContainsFunc(w.StandIns(n), w.runs) || n.Substitute() == nil && export.HasOperations(&n.Entity)
}
