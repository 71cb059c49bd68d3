package hot

import (
	"slices"

	"libretto/core/graph"
)

// order turns relationships into depends_on, where what the resources read does not imply it.
func (w *writer) order(nodes []*graph.Node) {
	for _, n := range nodes {
		p := w.parts[&n.Entity]
		own := setOf(p.resources)
		for _, r := range p.resources {
			if slices.ContainsFunc(r.after, func(other *resource) bool { return own[other] }) || r.kind == configType && !p.isMirror {
				continue
			}
			implied, listed := setOf(r.reads), setOf(r.after)
			for _, link := range n.Relationships {
				stated := p.isMirror && !link.Type.IsNamed("Uses")
				for _, other := range w.awaited(link, stated) {
					if !listed[other] && (stated || !implied[other]) && other != r {
						r.after, listed[other] = append(r.after, other), true
					}
				}
			}
		}
	}
	w.refuseCircles(nodes)
	w.refuseStrayTargets()
}

// refuseStrayTargets fails for a server group that some target of its policy does not join.
func (w *writer) refuseStrayTargets() {
	for _, policy := range w.Graph.Policies {
		group := w.parts[&policy.Entity].named[mainKey]
		if group == nil || group.kind != "OS::Nova::ServerGroup" {
			continue
		}
		for _, n := range policy.Members {
			if p := w.parts[&n.Entity]; p == nil || p.named[mainKey] == nil || !slices.Contains(p.named[mainKey].reads, group) {
				w.Fail(group.place, "it becomes a group of servers, which its target %q does not join", n.ID)
			}
		}
	}
}

func setOf(resources []*resource) map[*resource]bool {
	set := make(map[*resource]bool, len(resources))
	for _, r := range resources {
		set[r] = true
	}
	return set
}

// awaited gives the resources for which a relationship makes its source wait. A port needs its
// machine in TOSCA, but in Heat the machine reads the port, and that wins.
func (w *writer) awaited(link *graph.Relationship, stated bool) []*resource {
	target, main := w.parts[&link.Target.Entity], w.parts[&link.Source.Entity].named[mainKey]
	if !link.Ordered || !stated && target != nil && target.named[mainKey] != nil && slices.Contains(target.named[mainKey].reads, main) {
		return nil
	}
	return w.ends(link.Target)
}

// ends gives the last resources of a node. For one that has none, they are those that it would wait for.
func (w *writer) ends(n *graph.Node) []*resource {
	p := w.parts[&n.Entity]
	if p == nil { // it is left to others, or substituted
		p = &part{}
		w.parts[&n.Entity] = p
	}
	if p.ends != nil {
		return p.ends
	}
	p.ends = []*resource{}
	passed := map[*resource]bool{}
	for _, r := range p.resources {
		for _, earlier := range slices.Concat(r.reads, r.after) {
			passed[earlier] = passed[earlier] || earlier != r
		}
	}
	ends := slices.Clone(p.resources)
	if len(ends) == 0 {
		for _, link := range n.Relationships {
			if link.Ordered {
				ends = append(ends, w.ends(link.Target)...)
			}
		}
	}
	for _, inner := range w.StandIns(n) {
		ends = append(ends, w.ends(inner)...)
	}
	for _, r := range ends {
		if !passed[r] {
			p.ends, passed[r] = append(p.ends, r), true
		}
	}
	return p.ends
}

// refuseCircles leaves alone what a node of the Heat profile reads, which may be under a condition.
func (w *writer) refuseCircles(nodes []*graph.Node) {
	const open, done = 1, 2
	state, mirrors := map[*resource]int{}, map[*resource]bool{}
	for _, n := range nodes {
		mirrors[w.parts[&n.Entity].named[mainKey]] = w.parts[&n.Entity].isMirror
	}
	var visit func(r *resource)
	visit = func(r *resource) {
		earlier := r.after
		if state[r] = open; !mirrors[r] {
			earlier = slices.Concat(r.after, r.reads)
		}
		for _, other := range earlier {
			if state[other] == open {
				w.Fail(r.place, "resource %q would wait for %q, which waits for it", r.name, other.name)
			} else if state[other] != done {
				visit(other)
			}
		}
		state[r] = done
	}
	for _, r := range w.resources {
		if state[r] != done {
			visit(r)
		}
	}
}
