package graph

import (
	"fmt"
	"slices"
)

// This file is the packer's search, once the items and bins are known.

func (p *packer) place() bool {
	matching := p.isMatching()
	for level := 0; level < len(p.items); {
		if it := p.items[level]; p.advance(it) || matching && p.shift(it) {
			if level++; level < len(p.items) {
				p.items[level].reset(p.items[level-1])
			}
			continue
		}
		if level--; level < 0 || matching || p.steps > MaxPackingSteps {
			return false
		}
		p.items[level].takeOut()
	}
	return true
}

func (it *item) reset(before *item) {
	it.next, it.tried = 0, nil
	if it.distinct {
		it.next = before.next
	} else if it.follows {
		it.next = before.next - 1
	}
}

// advance puts an item in the next of its bins that has room.
func (p *packer) advance(it *item) bool {
	const costOfKind = 20
	for it.next < len(*it.bins) {
		b := (*it.bins)[it.next]
		it.next++
		p.steps++
		if !b.holds(it.demand) {
			continue
		}
		if it.tried != nil {
			if p.steps += costOfKind; it.tried[b.kind()] {
				continue
			}
		}
		it.enter(it.next - 1)
		return true
	}
	return false
}

func (it *item) enter(position int) {
	it.next = position + 1
	b := it.bin()
	b.add(it.demand, -1)
	b.items = append(b.items, it)
}

// bin gives the bin that the item was last put in.
func (it *item) bin() *bin { return (*it.bins)[it.next-1] }

func (it *item) leave() {
	b := it.bin()
	b.add(it.demand, +1)
	b.items = slices.DeleteFunc(b.items, func(other *item) bool { return other == it })
}

// takeOut takes back a placement that led to no solution.
func (it *item) takeOut() {
	it.leave()
	if it.tried == nil {
		it.tried = map[string]bool{}
	}
	it.tried[it.bin().kind()] = true
}

func (b *bin) kind() string { return fmt.Sprint(b.class, b.room) }

func (b *bin) holds(demand []float64) bool {
	for i, amount := range demand {
		if amount > b.room[i] {
			return false
		}
	}
	return true
}

func (b *bin) add(demand []float64, sign float64) {
	for i, amount := range demand {
		b.room[i] += sign * amount
	}
}
