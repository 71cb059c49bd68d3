package graph

import (
	"fmt"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/model"
)

// This file hands the relationships of a substituted node to the service inside it (§15.5).

// handedTo gives the relationships that are mapped to a port, and whether more are left to the inventory.
func (s *scope) handedTo(port check.Port) (handed []*Relationship, open bool) {
	mappings := s.service.Substitution.Requirements
	var requirements []string
	for _, m := range mappings {
		if slices.Contains(m.Ports, port) && !slices.Contains(requirements, m.Name.Text) {
			requirements = append(requirements, m.Name.Text)
		}
	}
	for _, name := range requirements {
		left, more := s.outer.fulfilled(name)
		open = open || more
		for _, m := range inOrderOfNeed(mappings, name, len(left)) {
			count := int(min(m.Count, int64(len(left))))
			if slices.Contains(m.Ports, port) {
				handed = append(handed, left[:count]...)
			}
			left = left[count:]
		}
	}
	return handed, open
}

// inOrderOfNeed gives the mappings of a requirement. If there are too few relationships for all,
// those to mandatory requirements come first (§15.5.4).
func inOrderOfNeed(all []*check.RequirementMapping, requirement string, relationships int) []*check.RequirementMapping {
	var named, mandatory, optional []*check.RequirementMapping
	wanted := int64(0)
	for _, m := range all {
		if m.Name.Text != requirement {
			continue
		}
		if named = append(named, m); slices.ContainsFunc(m.Ports, check.Port.Mandatory) {
			mandatory = append(mandatory, m)
		} else {
			optional = append(optional, m)
		}
		if wanted++; m.Count != model.Unbounded {
			wanted += min(m.Count, MaxRelationships) - 1
		}
	}
	if wanted <= int64(relationships) {
		return named
	}
	return append(mandatory, optional...)
}

// aliases gives the nodes that a selectable template stands for, if relationships are mapped to it.
func (s *scope) aliases(t *check.Template) []*Node {
	if s.outer == nil {
		return nil
	}
	var nodes []*Node
	handed, _ := s.handedTo(check.Port{Node: t})
	for _, r := range handed {
		if !r.Target.Type.Is(t.Type) {
			s.g.diags.Add(diag.InvalidMapping, t.Decl.Name.Span, "%q must be of type %s, but requirement %q of %q leads to %q of type %s",
				t.Name, t.Type.Name, r.Requirement, s.outer.ID, r.Target.ID, r.Target.Type.Name)
		} else if t.Decl.Filter != nil {
			if v := s.test(&r.Target.Entity, []*model.Expr{t.Decl.Filter}); v.reason == filteredOut {
				s.g.diags.Add(diag.InvalidMapping, v.term.Span(), "%q cannot stand for %q, as the node filter %s", r.Target.ID, t.Name, s.describeFilter(&r.Target.Entity, v))
			}
		}
		nodes = append(nodes, r.Target)
	}
	return nodes
}

// takeMapped gives the match its share of the mapped relationships. It reports whether that settles it.
func (m *match) takeMapped() bool {
	n, s := m.node, m.node.scope
	if !s.service.Substitution.Maps(n.Template, m.Name) {
		return false
	}
	handed, open := s.handedTo(check.Port{Node: n.Template, Member: m.Name})
	room := m.Definition.Count.Max
	for i := range n.matches {
		if other := &n.matches[i]; other.Name == m.Name && other != m && other.servedBefore(m) && other.demand() {
			handed, room = handed[min(other.taken, len(handed)):], room-int64(len(other.made))
		}
	}
	if m.leftover {
		m.want = int(max(min(room, int64(len(handed))), 0))
	}
	for _, outer := range handed[:min(len(handed), max(m.want, 0))] {
		m.taken++
		if m.misfit = m.adopt(outer); m.misfit == "" {
			continue
		}
		if m.Optional {
			m.taken--
		} else {
			m.giveUp()
		}
		return true
	}
	m.open = open && (m.leftover || m.missing() > 0)
	return m.missing() == 0 || m.open || m.Optional
}

// servedBefore orders the assignments of one requirement: named, mandatory, optional, then the rest (§15.5.4).
func (m *match) servedBefore(other *match) bool {
	switch {
	case m.Target != nil || other.leftover || m.leftover:
		return !m.leftover
	case m.Optional != other.Optional:
		return other.Optional
	}
	return m.position < other.position
}

// adopt makes a relationship to the target of an outer one, or says why that cannot be. If that
// target is of the wrong type and is substituted too, the node that has its capability may do.
func (m *match) adopt(outer *Relationship) string {
	refusal := func(why string) string {
		return fmt.Sprintf("it is mapped to %q, the target of %q, but %s", outer.Target.ID, outer.Source.ID, why)
	}
	capability := outer.Capability
	if _, why := m.Capabilities(m.node.Type, outer.Target.Type); why != nil {
		inner := capability.Inner()
		if len(inner) != 1 || len(m.capabilitiesOf([]*Node{inner[0].Node})) == 0 {
			return refusal(why.Error())
		}
		capability = inner[0]
	}
	capabilities, r := m.capabilitiesOf([]*Node{capability.Node}), m.probe()
	if v := m.judge(r, capabilities[max(slices.Index(capabilities, capability), 0)], true); v.reason != fits && !v.awaitsSelection(capability.Node) {
		return refusal(m.describe(r, v))
	}
	m.connect(r)
	return ""
}
