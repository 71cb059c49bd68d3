package graph

import "slices"

// Where all items that have a choice take the same room, packing is matching in a bipartite graph.
// Then there is no need to backtrack: an item that finds no room shifts others along a chain.

// isMatching reports whether any item that has a choice fits wherever another has left.
func (p *packer) isMatching() bool {
	last := len(p.items) - 1 // they are sorted by how many bins they have
	return !slices.ContainsFunc(p.items, func(it *item) bool {
		return len(*it.bins) > 1 && (it.distinct || !slices.Equal(it.demand, p.items[last].demand))
	})
}

// A move takes an item to one of its bins.
type move struct {
	item *item
	to   int   // among its bins
	then *move // which takes the place that the item leaves
}

// shift makes room for an item by the shortest chain of moves. If there is none, the items cannot all be placed.
func (p *packer) shift(it *item) bool {
	seen := map[*bin]bool{}
	for queue := []move{{item: it}}; len(queue) > 0 && p.steps <= MaxPackingSteps; queue = queue[1:] {
		for i, b := range *queue[0].item.bins {
			if p.steps++; seen[b] {
				continue
			}
			seen[b] = true
			next := &move{queue[0].item, i, queue[0].then}
			if b.holds(next.item.demand) {
				next.carryOut()
				return true
			}
			for _, other := range b.items {
				if len(*other.bins) > 1 {
					queue = append(queue, move{item: other, then: next})
				}
			}
		}
	}
	return false
}

func (m *move) carryOut() {
	for ; m != nil; m = m.then {
		if m.then != nil {
			m.item.leave()
		}
		m.item.enter(m.to)
	}
}
