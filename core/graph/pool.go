package graph

import (
	"maps"
	"slices"

	"libretto/core/check"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
)

// A pool is the capabilities whose types fit a demand, in the order in which they are preferred.
// All matches with that demand share it, and the indexes on it.
type pool struct {
	capabilities []*Capability
	byID         map[string][]*Capability
	columns      map[string]*column
	ledgers      map[string]*ledger
	from         []*trace // what the counts of its nodes read
}

type poolKey struct {
	demand  check.Demand
	source  *types.Type // of the same class as the node's
	refused bool        // the relationship does not start at the node's type
	target  *check.Template
}

func (s *scope) pool(m *match) *pool {
	key := poolKey{m.Demand, s.sourceClass(m), !m.Demand.Relationship.Sources.Allows(m.node.Type), m.Target}
	if p := s.pools[key]; p != nil {
		for _, t := range p.from {
			s.g.note(t)
		}
		return p
	}
	p, complete := &pool{}, true
	for _, position := range s.fittingTemplates(m) {
		p.capabilities = append(p.capabilities, m.capabilitiesOf(s.family(position))...)
		if from := s.families[position].from; from != nil {
			p.from = append(p.from, from)
		}
		complete = complete && s.families[position].state == done
	}
	if s.pools == nil {
		s.pools = map[poolKey]*pool{}
	}
	if complete {
		s.pools[key] = p
	}
	return p
}

// fittingTemplates gives the positions of the node templates whose types fit, so that no other's count is needed.
func (s *scope) fittingTemplates(m *match) []int {
	if m.Target != nil {
		return []int{s.service.Nodes.Index(m.Target.Name)}
	}
	if s.byType == nil {
		s.byType = map[*types.Type][]int{}
		for i, t := range s.service.Nodes.Items() {
			s.byType[t.Type] = append(s.byType[t.Type], i)
		}
		s.kin = types.KinOf(slices.Collect(maps.Keys(s.byType)))
	}
	var positions []int
	for _, t := range s.kin.Candidates(m.Node, m.Capability) {
		if _, why := m.Capabilities(m.node.Type, t); why == nil {
			positions = append(positions, s.byType[t]...)
		}
	}
	slices.Sort(positions)
	return positions
}

func (p *pool) named(id string) []*Capability {
	if p.byID == nil {
		p.byID = map[string][]*Capability{}
		for _, c := range p.capabilities {
			p.byID[c.Node.ID] = append(p.byID[c.Node.ID], c)
		}
	}
	return p.byID[id]
}

// A stream gives the positions of a pool that a filter may accept, in order.
type stream struct {
	size    int   // of the pool
	runs    []run // the part of it to go through, if not all
	merge   *merge
	emitted []int
}

func (s *stream) at(i int) (position int, ok bool) {
	if s.merge == nil {
		return i, i < s.size
	}
	for len(s.emitted) <= i {
		next, more := s.merge.next()
		if !more {
			return 0, false
		}
		if last := len(s.emitted) - 1; last < 0 || s.emitted[last] != next {
			s.emitted = append(s.emitted, next)
		}
	}
	return s.emitted[i], true
}

// narrowed gives the part of the pool that a probe's filters may accept, by the values that they compare.
func (p *pool) narrowed(r *Relationship) *stream {
	const scannable = 8
	s := &stream{size: len(p.capabilities)}
	r.Target, r.Capability, r.cells = nil, nil, nil
	var terms []*model.Expr
	for _, filter := range r.Assignment.Filters {
		terms = append(terms, eval.Conjuncts(filter)...)
	}
	if s.size > scannable {
		if runs, ok := p.narrowAll(r, terms); ok {
			s.runs, s.merge = runs, newMerge(runs)
		}
	}
	return s
}
