package plan

import "strings"

// retiredMark starts what is added to the id of a node that waits for its replacement to be ready.
const retiredMark = " (old "

// Original gives the id that a node had before it was retired, and any other id as it is.
func Original(id string) string {
	if i := strings.LastIndex(id, retiredMark); i > 0 && strings.HasSuffix(id, ")") {
		return id[:i]
	}
	return id
}

// retiring gives the ids under which working nodes make way for replacements that are created first.
func (p *planner) retiring() map[string]string {
	const shortInstance = 6
	newIDs := map[string]string{}
	for _, it := range p.order {
		if it.action != ActionReplace || !it.wanted.CreateFirst || it.wanted.Passive {
			continue
		}
		if r := it.record; r.Complete && !r.isLeaving() && (r.Drift == nil || !r.Drift.Missing) {
			newIDs[it.Node] = it.Node + retiredMark + r.Instance[:min(len(r.Instance), shortInstance)] + ")"
		}
	}
	return newIDs
}

// reinstated gives a retired node its id back if nothing has been done towards its replacement, so
// that going back to the old design leaves it alone.
func (s State) reinstated() State {
	used := map[string]bool{}
	for a := range s {
		used[a.Node], used[a.Target] = true, true
	}
	newIDs := map[string]string{}
	for _, record := range s.retired() {
		if id := Original(record.Node); !used[id] && !record.isLeaving() {
			newIDs[record.Node], used[id] = id, true
		}
	}
	return s.renamed(newIDs)
}

func (s State) retired() []*Record {
	retired := State{}
	for a, record := range s {
		if a.IsNode() && Original(a.Node) != a.Node {
			retired[a] = record
		}
	}
	return retired.Sorted()
}

// predecessors gives the retired nodes, by the id of the node that takes their place.
func (p *planner) predecessors() map[string][]*Record {
	byID := map[string][]*Record{}
	for _, record := range p.state.retired() {
		byID[Original(record.Node)] = append(byID[Original(record.Node)], record)
	}
	return byID
}

// successorsFirst keeps a retired node, and what is attached to it, until its replacement serves and
// the nodes that read from it have been modified.
func (w *weaver) successorsFirst() (edges []edge) {
	predecessors := w.predecessors()
	if len(predecessors) == 0 {
		return nil
	}
	for _, it := range w.order {
		if it.removes() {
			for _, id := range append(it.record.Spec.hosts(), it.Node, it.Target) {
				if Original(id) != id {
					edges = append(edges, edge{w.at(node(Original(id)), serving), w.at(it.Address, leaving)})
				}
			}
		}
		if modify := w.at(it.Address, Modify); modify != nil && modify.Call != nil {
			for _, id := range modify.Call.Reads {
				for _, old := range predecessors[id] {
					edges = append(edges, edge{w.at(it.Address, up), w.at(old.Address, leaving)})
				}
			}
		}
	}
	return edges
}
