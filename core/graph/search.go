package graph

import (
	"maps"
	"slices"
)

// First fit can leave a requirement unmet that other choices would meet. Then the graph is built
// again with guidance: first from the packer, which settles capacities, then by a search that
// forbids, one at a time, the choices that the failure was computed from.

// The bounds on finding another assignment.
const (
	MaxPackingSteps = 20_000_000 // placements that the packer tries
	MaxAttempts     = 2000       // graphs that the search builds
	MaxSearchNodes  = 2_000_000  // nodes in those graphs, in all
)

// A pairing is the choice of one target for one assignment.
type pairing struct {
	assignment
	target
	nth int // among the match's relationships, if that matters to its filters or amounts
}

type target struct{ node, capability string }

func (c *Capability) key() target { return target{c.Node.ID, c.Name} }

func (m *match) pairing(c *Capability, nth int) pairing {
	if !m.variesByRelationship() {
		nth = 0
	}
	return pairing{m.key(), c.key(), nth}
}

type assignment struct {
	node     string
	position int
}

func (m *match) key() assignment { return assignment{m.node.ID, m.position} }

// guidance steers the choices of a build. A nil guidance leaves them to first fit.
type guidance struct {
	prefer map[assignment][]target
	banned map[pairing]bool
}

func (g *guidance) preferred(m *match) []target {
	if g == nil {
		return nil
	}
	return g.prefer[m.key()]
}

func (g *guidance) bans(m *match, c *Capability) bool {
	return g != nil && g.banned[m.pairing(c, len(m.made))]
}

type search struct {
	build           func(*guidance) *Graph
	guide           *guidance
	attempts, nodes int
}

// solve gives a graph in which every mandatory requirement is met, or else that of first fit.
func solve(build func(*guidance) *Graph) *Graph {
	first := build(nil)
	if len(first.unmet) == 0 || first.faulty() || slices.ContainsFunc(first.unmet, (*match).isHopeless) {
		return first
	}
	prefer, outcome := pack(first)
	if outcome == impossible {
		return first
	}
	s := &search{build: build, guide: &guidance{prefer, map[pairing]bool{}}}
	if g := s.try(map[pairing]bool{}); g != nil {
		return g
	}
	first.searchCutShort = s.spent()
	return first
}

// isHopeless reports whether no other choice could help the match.
func (m *match) isHopeless() bool {
	allocates := m.Decl != nil && m.Decl.Allocation != nil && !m.node.scope.g.outline
	return !allocates && !m.from.dependsOnChoices()
}

func (t *trace) dependsOnChoices() (depends bool) {
	t.walk(func(part *trace) { depends = depends || part.match != nil })
	return depends
}

func (s *search) spent() bool { return s.attempts >= MaxAttempts || s.nodes >= MaxSearchNodes }

// try builds a graph under the present bans. If a requirement is unmet, any solution differs in one
// of the choices behind that, so each is banned in turn; those tried before it are then fixed.
func (s *search) try(fixed map[pairing]bool) *Graph {
	if s.spent() {
		return nil
	}
	g := s.build(s.guide)
	s.attempts, s.nodes = s.attempts+1, s.nodes+len(g.Nodes)
	if g.faulty() {
		return nil
	}
	if len(g.unmet) == 0 {
		return g
	}
	fixed = maps.Clone(fixed)
	for _, culprit := range g.unmet[0].culprits() {
		if fixed[culprit] {
			continue
		}
		s.guide.banned[culprit] = true
		var solved *Graph
		onFreshStack(func() { solved = s.try(fixed) })
		if solved != nil {
			return solved
		}
		delete(s.guide.banned, culprit)
		fixed[culprit] = true
	}
	return nil
}

// culprits gives the choices that the match's failure was computed from, the latest first. What a
// running deployment has chosen is not open to change.
func (m *match) culprits() []pairing {
	var all []pairing
	m.from.walk(func(t *trace) {
		if t.match == nil {
			return
		}
		for i, r := range t.match.made {
			if !slices.Contains(t.match.kept(), r.Target.ID) {
				all = append(all, t.match.pairing(r.Capability, i))
			}
		}
	})
	slices.Reverse(all)
	return all
}
