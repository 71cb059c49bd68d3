package graph

import (
	"slices"

	"libretto/core/check"
	"libretto/core/eval"
	"libretto/core/model"
)

// A match is one requirement assignment of one node, and the relationships that fulfil it.
type match struct {
	*check.Assignment
	node     *Node
	position int // among the node's matches
	state    progress
	want     int // how many relationships; eval.Open if that is unknown
	made     []*Relationship
	open     bool   // it is left to the inventory, or unknown, so there may be more than those made
	unmet    bool   // it is mandatory, and has too few targets
	leftover bool   // it takes the mapped relationships that the assignments before it have not
	from     *trace // what its filters read
	choice   *trace // stands for it in other traces, if it could have had other targets
	taken    int    // how many mapped relationships it has used up
	misfit   string // why a mapped relationship could not be used

	first      int  // what firstIndex gave
	firstKnown bool // and it cannot change
}

func (n *Node) prepareMatches() {
	t := n.Template
	n.matches = make([]match, len(t.Requirements), len(t.Requirements)+1)
	for i, a := range t.Requirements {
		n.matches[i] = match{Assignment: a, node: n, position: i}
	}
	if n.scope.service.Substitution == nil || n.scope.outer == nil && !n.scope.g.outline {
		return
	}
	for _, definition := range t.Type.Requirements.Items() {
		if n.scope.service.Substitution.Maps(t, definition.Name) {
			n.matches = append(n.matches, match{Assignment: n.scope.service.Design.Implicit(definition), node: n, position: len(n.matches), leftover: true})
		}
	}
}

// matchAll fulfils every requirement of the service. Where capacity is short, those with no choice
// get it first, then those that a deployment has chosen before, and the optional ones last (§8.5.1).
func (s *scope) matchAll() {
	const ranks = 4
	nodes := s.nodes()
	for rank := range ranks {
		for _, n := range nodes {
			for i := range n.matches {
				if m := &n.matches[i]; m.state == idle && m.rank() == rank {
					m.demand()
				}
			}
		}
	}
	s.matched = done
}

func (m *match) rank() int {
	switch {
	case m.Optional:
		return 3
	case m.isForced():
		return 0
	case len(m.kept()) > 0:
		return 1
	}
	return 2
}

// isForced reports whether the assignment leaves no choice of target.
func (m *match) isForced() bool { return m.Target != nil && (m.Target.Count == nil || m.Index != nil) }

// hasChoice reports whether the match could be fulfilled in another way, if only by another capability.
func (m *match) hasChoice() bool {
	if !m.isForced() || m.Optional {
		return true
	}
	positions, _ := m.Capabilities(m.node.Type, m.Target.Type)
	return len(positions) > 1
}

func (m *match) kept() []string { return m.node.scope.g.options.Keep[Choice{m.node.ID, m.Name}] }

// matchTowards fulfils every requirement that could end at a capability.
func (s *scope) matchTowards(c *Capability) {
	if s.matched == done {
		return
	}
	for _, n := range s.nodes() {
		for i := range n.matches {
			m := &n.matches[i]
			if m.state != done && (m.Target == nil || m.Target == c.Node.Template) && c.Type.Is(m.Capability) && c.Node.Type.Is(m.Node) {
				m.demand()
			}
		}
	}
}

// demand fulfils the requirement, if that has not been done. It reports false if that is not possible now.
func (m *match) demand() bool {
	g := m.node.scope.g
	if g.speculating {
		g.gaveUp = true
		return false
	}
	if m.state == done {
		return true
	}
	mark := len(g.seen)
	ok := g.run(frame{state: &m.state, owner: m.node.ID, member: "'s requirement " + m.Name, span: m.Span(m.node.Template), choosing: true}, m.fulfil)
	if ok {
		m.from = g.traceSince(mark)
	}
	return ok
}

// isChoosing reports whether it is this match's own filter that is being evaluated.
func (m *match) isChoosing() bool {
	stack := m.node.scope.g.stack
	return len(stack) > 0 && stack[len(stack)-1].state == &m.state
}

// noteChoice notes that something is being computed from the targets that the match has.
func (m *match) noteChoice() { m.node.scope.g.note(m.choiceTrace()) }

// choiceTrace is nil if the match has no choice.
func (m *match) choiceTrace() *trace {
	if m.choice == nil && m.hasChoice() {
		m.choice = &trace{match: m}
	}
	return m.choice
}

func (m *match) outline() eval.Outline {
	o := eval.Outline{Kind: model.RelationshipKind, Name: m.Name, Requirement: m.Name, Type: m.Demand.Relationship, Source: m.node.Type, Target: m.Node, Capability: m.Capability}
	if m.Target != nil {
		o.Target = m.Target.Type
	}
	return o
}

func (m *match) fulfil() {
	n, s := m.node, m.node.scope
	g := s.g
	if n.isBorrowed() {
		return
	}
	if m.Broken || s.outer == nil && g.outline && m.Target == nil && s.service.Substitution.Maps(n.Template, m.Name) {
		m.open = true
		return
	}
	m.awaitEarlier()
	m.want = s.count(m.Count, &n.Entity, m.Name)
	m.open = m.want == eval.Open
	if s.outer != nil && m.Target == nil && m.takeMapped() {
		return
	}
	for i, where := range m.scopes() {
		switch last := i == len(m.Scopes)-1; {
		case m.missing() == 0:
		case where == check.Internal || m.Target != nil:
			m.takeInternal()
		case g.options.Inventory != nil:
			m.takeExternal()
		default:
			m.deferToInventory(last)
		}
	}
	if m.missing() > 0 && !m.Optional && (!m.open || m.want == eval.Open && m.Definition.Count.Min > 0) {
		m.giveUp()
	}
}

// scopes says where to look for targets, first where a running deployment has found them.
func (m *match) scopes() []string {
	kept, inventory := m.kept(), m.node.scope.g.options.Inventory
	if len(m.Scopes) < 2 || len(kept) == 0 || inventory == nil {
		return m.Scopes
	}
	borrowed := false // after an error too, so that takeExternal reports it
	for x, err := range inventory.Find(Query{ID: kept[0]}) {
		borrowed = borrowed || err != nil || x.ID == kept[0]
	}
	if borrowed == (m.Scopes[0] == check.Internal) {
		return []string{m.Scopes[1], m.Scopes[0]}
	}
	return m.Scopes
}

// awaitEarlier fulfils the earlier assignments of the requirement first, if this one needs its true index.
func (m *match) awaitEarlier() {
	if m.position == 0 || !m.uses(isRelationshipIndex) {
		return
	}
	for i := range m.position {
		if earlier := &m.node.matches[i]; earlier.Name == m.Name && earlier.state == idle {
			earlier.demand()
		}
	}
}

func isRelationshipIndex(call *model.Expr) bool { return call.Func == "relationship_index" }

// uses reports whether the choice of a target depends on a call of some kind.
func (m *match) uses(kind func(call *model.Expr) bool) bool {
	all := slices.Clone(m.Filters)
	if m.Decl != nil {
		all = append(all, m.Decl.Index)
		for _, a := range m.Decl.Allocation {
			all = append(all, a.Value)
		}
	}
	for _, e := range all {
		for call := range e.Calls() {
			if kind(call) {
				return true
			}
		}
	}
	return false
}

// variesByRelationship reports whether a candidate may fit one of the match's relationships and not another.
func (m *match) variesByRelationship() bool {
	return m.uses(func(call *model.Expr) bool {
		return isRelationshipIndex(call) || slices.ContainsFunc(call.Args, func(arg *model.Expr) bool { return arg.Word() == "RELATIONSHIP" })
	})
}

func (m *match) giveUp() {
	if len(m.made) > 0 && m.variesByRelationship() { // its own earlier choices may be to blame
		m.noteChoice()
	}
	g := m.node.scope.g
	g.unmet = append(g.unmet, m)
	m.unmet, m.open = true, true
}

// missing counts the relationships that are still to be made.
func (m *match) missing() int {
	have := len(m.made)
	if m.node.scope.g.outline {
		have = 0
		for _, r := range m.made {
			if r.Target.copies == eval.Open {
				return 0
			}
			have += r.Target.copies
		}
	}
	if m.want == eval.Open {
		return max(1-have, 0)
	}
	return max(m.want-have, 0)
}

// siblingTargets gives the nodes that other assignments of the same requirement have taken or name.
func (m *match) siblingTargets() map[*Node]bool {
	var targets map[*Node]bool
	for i := range m.node.matches {
		other := &m.node.matches[i]
		if other == m || other.Name != m.Name {
			continue
		}
		if targets == nil {
			targets = map[*Node]bool{}
		}
		for _, r := range other.made {
			targets[r.Target] = true
		}
		if other.Target != nil && other.Target.Count == nil {
			for _, n := range m.node.scope.nodesOf(other.Target) {
				targets[n] = true
			}
		}
	}
	return targets
}

// hasTarget reports whether one of the match's relationships leads to a node.
func (m *match) hasTarget(n *Node) bool {
	return slices.ContainsFunc(m.made, func(r *Relationship) bool { return r.Target == n })
}
