package graph

import (
	"cmp"
	"fmt"
	"slices"

	"libretto/core/check"
)

// The packer places allocations in capabilities: bin packing, by backtracking. The items with the
// fewest and fullest places go first, and of places or items that are alike only one order is tried.

type outcome uint8

const (
	packed outcome = iota
	impossible
	inconclusive // it reached its bound, or filters depend on the choices themselves
)

type bin struct {
	capability *Capability
	room       []float64 // by property
	items      []*item
	class      string // the same for bins that the same items may use
}

type item struct {
	match  *match
	bins   *[]*bin // shared by items with the same candidates
	demand []float64
	weight float64
	// Where the item before is of the same assignment or just like it, this one's bin is no earlier.
	follows, distinct bool

	next  int             // the next of bins to try
	tried map[string]bool // the kinds of bin that failed
}

type packer struct {
	properties []string
	bins       map[*Capability]*bin
	lists      map[*pool]*[]*bin
	items      []*item
	steps      int
	exact      bool
}

func pack(g *Graph) (map[assignment][]target, outcome) {
	p := &packer{bins: map[*Capability]*bin{}, lists: map[*pool]*[]*bin{}, exact: true}
	var matches []*match
	for _, n := range g.Nodes {
		for i := range n.matches {
			if m := &n.matches[i]; m.Decl != nil && m.Decl.Allocation != nil && !m.Optional && !g.outline && m.want > 0 {
				matches = append(matches, m)
				for _, a := range m.Decl.Allocation {
					if !slices.Contains(p.properties, a.Name.Text) {
						p.properties = append(p.properties, a.Name.Text)
					}
				}
			}
		}
	}
	read := g.traced(func() { // filters that first fit never reached are evaluated here
		for i := 0; i < len(matches) && p.steps <= MaxPackingSteps; i++ {
			p.add(matches[i])
		}
	})
	if p.steps > MaxPackingSteps {
		return nil, inconclusive
	}
	p.exact = p.exact && !read.dependsOnChoices()
	p.arrange()
	switch {
	case p.enoughRoom() && p.place():
	case p.exact && p.steps <= MaxPackingSteps:
		return nil, impossible
	default:
		return nil, inconclusive
	}
	prefer := map[assignment][]target{}
	for _, it := range p.items {
		prefer[it.match.key()] = append(prefer[it.match.key()], it.bin().capability.key())
	}
	return prefer, packed
}

// add makes an item of each relationship of a match.
func (p *packer) add(m *match) {
	want := m.want
	if m.from.dependsOnChoices() || m.taken > 0 || len(m.Scopes) > 1 || m.Scopes[0] != check.Internal ||
		m.isForced() && m.hasChoice() || m.variesByRelationship() || !m.allocatesAlike() {
		p.exact = false
	}
	for _, r := range m.made {
		if r.Target.scope != m.node.scope || m.isForced() || slices.Contains(m.kept(), r.Target.ID) {
			p.items = append(p.items, &item{match: m, bins: &[]*bin{p.bin(r.Capability)}, demand: p.demand(r)})
			want--
		}
	}
	if want <= 0 || m.open && !m.unmet {
		return
	}
	r := m.probe()
	r.Index = m.firstIndex()
	bins := p.candidates(m, r)
	var demand []float64
	if len(*bins) > 0 {
		r.aim((*bins)[0].capability)
		r.allocation = r.amounts()
		demand = p.demand(r)
	}
	for range min(want, len(*bins)+1) {
		p.items = append(p.items, &item{match: m, bins: bins, demand: demand})
	}
}

// allocatesAlike reports whether the match takes the same amounts of whichever target.
func (m *match) allocatesAlike() bool {
	r := m.probe()
	for _, a := range m.Decl.Allocation {
		if _, known := r.sourceValue(a.Value); !known {
			return false
		}
	}
	return true
}

func (p *packer) candidates(m *match, r *Relationship) *[]*bin {
	const costOfFilter = 50
	if m.Index != nil {
		bins := p.binsOf(m, r, m.capabilitiesOf(m.indexedTarget(r)))
		return &bins
	}
	from := m.node.scope.pool(m)
	if len(m.Filters) > 0 || from.named(m.node.ID) != nil {
		var narrowed []*Capability
		for stream, i := from.narrowed(r), 0; p.steps <= MaxPackingSteps; i, p.steps = i+1, p.steps+costOfFilter {
			position, more := stream.at(i)
			if !more {
				break
			}
			narrowed = append(narrowed, from.capabilities[position])
		}
		bins := p.binsOf(m, r, narrowed)
		return &bins
	}
	if p.lists[from] == nil {
		var bins []*bin
		for _, c := range from.capabilities {
			if c.servesInternal() {
				bins = append(bins, p.bin(c))
			}
		}
		p.lists[from] = &bins
	}
	return p.lists[from]
}

func (p *packer) binsOf(m *match, r *Relationship, capabilities []*Capability) []*bin {
	var bins []*bin
	for _, c := range capabilities {
		if m.judge(r, c, false).reason == fits {
			bins = append(bins, p.bin(c))
		}
	}
	return bins
}

func (p *packer) bin(c *Capability) *bin {
	if p.bins[c] == nil {
		b := &bin{capability: c, room: make([]float64, len(p.properties))}
		for i, name := range p.properties {
			if c.Type.Properties.Has(name) {
				capacity := c.property(name)
				b.room[i] = capacity.Float()*(1+tolerance) - c.reserved(name)
				if !capacity.IsKnown() {
					b.room[i] = 1e300
				}
			}
		}
		p.bins[c] = b
	}
	return p.bins[c]
}

func (p *packer) demand(r *Relationship) []float64 {
	demand := make([]float64, len(p.properties))
	for _, a := range r.allocation {
		demand[slices.Index(p.properties, a.property)] = a.value.Float()
	}
	return demand
}

func (p *packer) arrange() {
	listed := map[*[]*bin]int{}
	largest := make([]float64, len(p.properties))
	for _, it := range p.items {
		if _, seen := listed[it.bins]; !seen {
			listed[it.bins] = len(listed)
			for _, b := range *it.bins {
				b.class += fmt.Sprint(len(listed), ",")
			}
		}
		for i, amount := range it.demand {
			largest[i] = max(largest[i], amount)
		}
	}
	for _, it := range p.items {
		for i, amount := range it.demand {
			if amount > 0 {
				it.weight += amount / largest[i]
			}
		}
	}
	slices.SortStableFunc(p.items, func(a, b *item) int {
		return cmp.Or(cmp.Compare(len(*a.bins), len(*b.bins)), cmp.Compare(b.weight, a.weight), cmp.Compare(listed[a.bins], listed[b.bins]))
	})
	for i := 1; i < len(p.items); i++ {
		it, before := p.items[i], p.items[i-1]
		it.distinct = it.match == before.match && it.bins == before.bins
		it.follows = it.distinct || it.bins == before.bins && slices.Equal(it.demand, before.demand) && it.match.want == 1 && before.match.want == 1
	}
}

// enoughRoom compares the sums, which settles most hopeless cases at once.
func (p *packer) enoughRoom() bool {
	for i := range p.properties {
		left := 0.0
		for _, b := range p.bins {
			left += b.room[i]
		}
		for _, it := range p.items {
			if it.demand != nil {
				left -= it.demand[i]
			}
		}
		if left < -1e-9 {
			return false
		}
	}
	return true
}
