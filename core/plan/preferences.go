package plan

import (
	"cmp"
	"slices"
)

// preferences gives the orderings that hold unless they contradict an earlier one, weightiest first.
func (w *weaver) preferences() [][]edge {
	return [][]edge{
		w.dependantsFirst(func(s *Spec) []string { return s.Waits }),
		w.modifiedFirst, w.suppliersFirst(), w.successorsFirst(), w.releaseBeforeDelete(), w.oneAtATime(), w.handovers(), w.requirementOrder(),
		w.dependantsFirst(func(s *Spec) []string { return s.Reads }),
	}
}

// dependantsFirst deletes a node before those that it needs. After a failed upgrade, the deployed nodes come
// from several designs, and so may wait for each other in a circle that no design had.
func (w *weaver) dependantsFirst(needs func(*Spec) []string) (edges []edge) {
	for _, it := range w.order {
		if it.removes() {
			for _, id := range needs(it.record.Spec) {
				edges = append(edges, edge{w.at(it.Address, gone), w.at(node(id), leaving)})
			}
		}
	}
	return edges
}

// suppliersFirst has an operation wait for the attributes that it reads, where no relationship says so.
func (w *weaver) suppliersFirst() (edges []edge) {
	for _, v := range w.vertices {
		if v.Call != nil && !v.Operation.Removes() {
			for _, id := range v.Call.Reads {
				edges = append(edges, edge{w.at(node(id), up), v})
			}
		}
	}
	return edges
}

// releaseBeforeDelete lets a node that stays, such as a load balancer, stop using one that goes.
func (w *weaver) releaseBeforeDelete() (edges []edge) {
	for _, it := range w.order {
		if it.action != ActionModify {
			continue
		}
		for _, id := range slices.Concat(it.record.Spec.Waits, it.record.Spec.Reads) {
			if target := w.items[node(id)]; target != nil && target.action == ActionDelete {
				edges = append(edges, edge{w.at(it.Address, up), w.at(target.Address, leaving)})
			}
		}
	}
	return edges
}

// oneAtATime changes the nodes of one count in turn, so that the others serve and a failure stops at one.
func (w *weaver) oneAtATime() (edges []edge) {
	previous, predecessors := map[string]*vertex{}, w.predecessors()
	for _, it := range w.order {
		changes := it.action == ActionModify || it.action == ActionReplace || predecessors[it.Node] != nil
		if changes && it.wanted != nil && it.IsNode() && it.wanted.Family != "" {
			first := cmp.Or(w.at(it.Address, leaving), w.at(it.Address, Modify), w.at(it.Address, Create))
			edges = append(edges, edge{previous[it.wanted.Family], first})
			previous[it.wanted.Family] = w.at(it.Address, serving)
		}
	}
	return edges
}

// handovers has a node that takes over a value, such as a file's name or a port, wait until the replaced node that had it is gone.
func (w *weaver) handovers() (edges []edge) {
	holders := map[string][]*vertex{}
	for _, it := range w.order {
		if it.IsNode() && it.action == ActionReplace && it.wanted != nil {
			for _, claim := range it.record.Spec.claimsBeyond(it.wanted) {
				holders[claim] = append(holders[claim], w.at(it.Address, gone))
			}
		}
	}
	barriers := map[string]*vertex{}
	for _, it := range w.order {
		if len(holders) == 0 || !it.IsNode() || !it.builds() || it.wanted.CreateFirst {
			continue
		}
		claims := it.wanted.claims()
		if it.action == ActionReplace {
			claims = it.wanted.claimsBeyond(it.record.Spec)
		}
		for _, claim := range claims {
			if barriers[claim] == nil && holders[claim] != nil {
				barriers[claim] = w.add(Address{}, cleared, nil)
				for _, holder := range holders[claim] {
					join(holder, barriers[claim])
				}
			}
			edges = append(edges, edge{barriers[claim], w.at(it.Address, Create)})
		}
	}
	return edges
}

func (s *Spec) claimsBeyond(other *Spec) []string {
	kept := map[string]bool{}
	for _, claim := range other.claims() {
		kept[claim] = true
	}
	return slices.DeleteFunc(s.claims(), func(claim string) bool { return kept[claim] })
}

// requirementOrder runs one operation of a node's relationships in turn, as they may edit the same files.
func (w *weaver) requirementOrder() (edges []edge) {
	previous := map[stepKey]*vertex{}
	for _, v := range w.vertices {
		if v.Call != nil && !v.IsNode() && !v.Operation.onTarget() {
			key := stepKey{node(v.Node), v.Operation}
			edges, previous[key] = append(edges, edge{previous[key], v}), v
		}
	}
	return edges
}
