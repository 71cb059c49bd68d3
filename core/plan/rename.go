package plan

import (
	"cmp"
	"slices"
)

// rename gives deployed nodes the ids that the design has for them, and has each remember the one it had.
func (p *planner) rename() {
	newIDs := p.findRenames(p.state)
	p.findReturns(newIDs)
	p.state = p.state.renamed(newIDs)
	for old, id := range newIDs {
		if record := p.state[node(id)]; !slices.Contains(record.FormerIDs, old) {
			record.FormerIDs = append(slices.Clip(record.FormerIDs), old)
		}
	}
}

// findRenames gives the new ids of deployed nodes, by their old ones. One rename may free an id for another.
func (p *planner) findRenames(state State) map[string]string {
	newIDs := map[string]string{}
	for found := -1; found < len(newIDs); {
		found = len(newIDs)
		for _, it := range p.order {
			if it.from == "" && (state[it.Address] == nil || it.IsNode() && newIDs[it.Node] != "") {
				p.findRename(it, state, newIDs)
			}
		}
	}
	return newIDs
}

// findRename has an item take over a node. A design lists a substituted node before those inside it, which follow its rename.
func (p *planner) findRename(it *item, state State, newIDs map[string]string) {
	prefix := ""
	if parent := p.items[node(it.wanted.Parent)]; parent != nil {
		prefix = cmp.Or(parent.from, parent.Node) + "/"
	}
	for _, id := range it.wanted.Former {
		if id = prefix + id; state[node(id)] != nil && newIDs[id] == "" {
			newIDs[id], it.from = it.Node, id
			return
		}
	}
}

// findReturns adds the nodes that would be deleted although the design wants one of their type under
// an id that they once had. An earlier design cannot say "renamed_from", and going back must lose nothing.
func (p *planner) findReturns(newIDs map[string]string) {
	for _, record := range p.state.Sorted() {
		if p.items[record.Address] != nil || newIDs[record.Node] != "" || Original(record.Node) != record.Node {
			continue
		}
		for _, id := range slices.Backward(record.FormerIDs) {
			if it := p.items[node(id)]; it != nil && p.state[it.Address] == nil && it.from == "" && it.wanted.Type == record.Spec.Type {
				newIDs[record.Node], it.from = id, record.Node
				break
			}
		}
	}
}
