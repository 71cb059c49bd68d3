package graph

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/value"
)

// A chooser picks the targets of one match from the nodes of its own service.
type chooser struct {
	*match
	r       *Relationship  // the next relationship
	avoided map[*Node]bool // the targets of other assignments of the requirement
	chosen  map[*Node]bool // its own, once there are too many to scan
	// A filter on a node that is yet to be selected is applied on deployment. Such a node is taken
	// on trust if it is named, or if nothing else fits.
	trusting, doubted bool
}

func (m *match) takeInternal() {
	c := &chooser{match: m, r: m.probe(), trusting: m.Target != nil}
	switch {
	case m.Index != nil:
		c.takeIndexed()
	case m.isForced():
		c.takeAll(m.capabilitiesOf(m.node.scope.nodesOf(m.Target)))
	default:
		c.avoided = m.siblingTargets()
		p := m.node.scope.pool(m)
		for _, id := range m.kept() {
			c.takeAll(p.named(id))
		}
		for _, t := range m.node.scope.g.guidance.preferred(m) {
			c.takeAll(slices.DeleteFunc(slices.Clone(p.named(t.node)), func(other *Capability) bool { return other.key() != t }))
		}
		c.search(p)
		if c.avoided != nil && !m.Optional { // the standard lets two assignments share a target
			c.avoided = nil
			c.search(p)
		}
		if c.trusting = c.doubted && !m.Optional; c.trusting {
			c.search(p)
		}
	}
}

func (c *chooser) takeIndexed() {
	for count := -1; count < len(c.made) && c.missing() > 0; {
		count = len(c.made)
		c.takeAll(c.capabilitiesOf(c.indexedTarget(c.r)))
	}
}

// indexedTarget gives the node that [ template, index ] names, if there is one.
func (m *match) indexedTarget(r *Relationship) []*Node {
	s := m.node.scope
	nodes, index := s.nodesOf(m.Target), m.Index.Value
	if !m.Index.Final {
		index = s.compute(&r.Entity, m.Index.Expr, integer, eval.Subject{What: "the index", Owner: m.Target.Name})
	}
	count := len(nodes)
	if s.g.outline && count == 1 {
		if count = nodes[0].copies; count == eval.Open || !index.IsKnown() || index.Int() >= 0 && index.Int() < int64(count) {
			return nodes
		}
	}
	if index.Kind() != value.IntKind || index.Int() < 0 || index.Int() >= int64(count) {
		if m.misfit = "there is no " + m.Target.Name + "[" + index.Text() + "]"; !index.IsKnown() {
			m.misfit = "its index is known only after deployment"
		}
		return nil
	}
	return nodes[index.Int():][:1]
}

// capabilitiesOf gives those capabilities of nodes whose types fit.
func (m *match) capabilitiesOf(nodes []*Node) []*Capability {
	var all []*Capability
	for _, n := range nodes {
		positions, _ := m.Capabilities(m.node.Type, n.Type)
		for _, i := range positions {
			all = append(all, n.capabilityAt(i))
		}
	}
	return all
}

func (c *chooser) takeAll(capabilities []*Capability) {
	for _, capability := range capabilities {
		if c.missing() > 0 {
			c.take(capability)
		}
	}
}

// search goes through the pool in order. A filter may answer differently for each relationship, so
// if there is one, each starts again.
func (c *chooser) search(p *pool) {
	const patience = 4 // misses after which it is worth asking what others have found out
	again := c.want != 1 && c.variesByRelationship()
	for count := -1; count < len(c.made) && c.missing() > 0; {
		count = len(c.made)
		stream, known := p.narrowed(c.r), (*ledger)(nil)
		for i, misses := 0, 0; c.missing() > 0 && (!again || len(c.made) == count); i++ {
			i = known.next(i, c.r.allocation)
			position, more := stream.at(i)
			if !more || !c.withinLimit() {
				return
			}
			v := c.take(p.capabilities[position])
			if known.record(i, c.r, v); v.reason == noRoom || v.reason == filteredOut {
				if misses++; misses == patience {
					stream, known = p.share(c.match, stream)
				}
			}
		}
	}
}

func (c *chooser) withinLimit() bool {
	g := c.node.scope.g
	if g.comparisons++; g.comparisons > MaxComparisons && !g.faulty() {
		g.diags.Add(diag.LimitExceeded, c.Span(c.node.Template), "with requirement %q, more than the limit of %d candidates have been compared; "+
			"name the target, or filter by comparing its properties", c.Name, MaxComparisons)
	}
	return g.comparisons <= MaxComparisons
}

// take makes a relationship to a capability whose type fits, if nothing else speaks against it.
func (c *chooser) take(capability *Capability) verdict {
	n, g := capability.Node, c.node.scope.g
	switch {
	case c.chosen[n] || c.chosen == nil && c.hasTarget(n):
		return verdict{reason: alreadyTarget}
	case c.avoided[n] && (!g.outline || n.copies == 1):
		return verdict{reason: alreadyTarget}
	case g.guidance.bans(c.match, capability):
		return verdict{reason: leftForOthers}
	}
	v := c.judge(c.r, capability, true)
	doubtful := v.awaitsSelection(n)
	if c.doubted = c.doubted || doubtful; v.reason != fits && (v.reason != undecided || !g.outline) && (!doubtful || !c.trusting) {
		return v
	}
	c.r.Tentative = g.outline && (!c.isForced() || c.Optional) && (v.reason == undecided || c.Decl != nil && c.Decl.Allocation != nil || c.Target == nil && n.copies != 1)
	c.connect(c.r)
	if c.missing() == 0 {
		return v
	}
	c.r = c.probe()
	const scannable = 16
	if len(c.made) == scannable {
		c.chosen = map[*Node]bool{}
		for _, r := range c.made {
			c.chosen[r.Target] = true
		}
	} else if c.chosen != nil {
		c.chosen[n] = true
	}
	return v
}
