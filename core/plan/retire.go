package plan

import (
	"maps"
	"slices"
	"strings"
)

// retiredMark starts what is added to the id of a node that waits for its replacement to be ready.
const retiredMark = " (old "

// Original gives the id that a node had before it was retired, and any other id as it is.
func Original(id string) string {
	if i := strings.LastIndex(id, retiredMark); i > 0 && strings.HasSuffix(id, ")") {
		return id[:i]
	}
	return id
}

func (r *Record) retiredID() string {
	const shortInstance = 6
	return r.Node + retiredMark + r.Instance[:min(len(r.Instance), shortInstance)] + ")"
}

func (r *Record) isWorking() bool {
	return r.Complete && !r.isLeaving() && (r.Drift == nil || !r.Drift.Missing)
}

// retiring gives the ids under which working nodes make way for replacements that are created first.
func (p *planner) retiring() map[string]string {
	newIDs := map[string]string{}
	for _, it := range p.order {
		if it.action != ActionReplace || !it.wanted.CreateFirst || it.wanted.Passive {
			continue
		}
		if r := it.record; r.isWorking() {
			newIDs[it.Node] = r.retiredID()
		}
	}
	return newIDs
}

// Reinstated gives a retired node its id back if nothing has been done towards its replacement, so
// that going back to the old design leaves it alone.
func (s State) Reinstated() State {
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

// reinstate ends the retirement of the nodes whose replacement a walk has not come to.
func (w *Walk) reinstate() {
	before := w.state
	w.state = before.Reinstated()
	for a, record := range w.state {
		if before[a] == record {
			continue
		}
		w.Save(record)
		if _, isWanted := w.wanted[a]; isWanted {
			w.restore(a)
		}
	}
}

// preferPredecessors has a retired node change places with its replacement if the design has gone back
// to it. The replacement is then deleted, and the node that has worked all along is kept.
func (p *planner) preferPredecessors() (*planner, error) {
	candidates := map[string]*Record{}
	for _, old := range p.state.retired() {
		it := p.items[node(Original(old.Node))]
		if old.isWorking() && it != nil && it.wanted != nil && it.record != nil && p.isOutdated(it) {
			candidates[it.Node] = old
		}
	}
	if len(candidates) == 0 {
		return p, nil
	}
	// One that would be replaced too stays retired, which may in turn decide those that it hosts.
	for state := p.state; ; {
		newIDs := map[string]string{}
		for id, old := range candidates {
			newIDs[old.Node], newIDs[id] = id, state[node(id)].retiredID()
		}
		p.state = state.renamed(newIDs)
		trial, err := p.compare()
		if err != nil {
			return nil, err
		}
		tried := len(candidates)
		maps.DeleteFunc(candidates, func(id string, _ *Record) bool { return trial.items[node(id)].action == ActionReplace })
		if len(candidates) == tried {
			return trial, nil
		}
	}
}

// isOutdated reports whether a replacement was made for another design than the one that is now wanted.
func (p *planner) isOutdated(it *item) bool {
	if it.action == ActionReplace {
		return p.Replace[it.record.Instance] == ""
	}
	return !it.record.Complete && slices.ContainsFunc(nodeLifecycle.build, func(op Operation) bool {
		return len(artifactDifferences("", it.record.Spec.Calls[op].artifacts(), it.wanted.Calls[op].artifacts())) > 0
	})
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
