package graph

import (
	"strconv"

	"libretto/core/diag"
	"libretto/core/model"
)

// This file makes the relationships of a match, and numbers them.

// firstIndex gives the index of the first of the match's relationships, among all of its requirement.
func (m *match) firstIndex() int {
	index, settled := 0, true
	for i := m.position - 1; i >= 0; i-- {
		earlier := &m.node.matches[i]
		if earlier.Name != m.Name {
			continue
		}
		if index += len(earlier.made); earlier.state == idle {
			index += max(int(earlier.ConstantCount().Int()), 0)
		}
		if settled = settled && earlier.state == done; earlier.firstKnown {
			index += earlier.first
			break
		}
	}
	m.first, m.firstKnown = index, settled
	return index
}

// probe makes the next relationship of the match, as yet without a target, for filters to be evaluated on.
func (m *match) probe() *Relationship {
	template := m.Relationship
	r := &Relationship{Requirement: m.Name, Index: m.firstIndex() + len(m.made), Source: m.node, Ordered: template.Type.Ordered(), Assignment: m.Assignment, match: m}
	r.Entity = Entity{ID: relationshipID(r), Type: template.Type, scope: m.node.scope, kind: model.RelationshipKind, template: template,
		values: template.Values, node: m.node, relationship: r}
	return r
}

func relationshipID(r *Relationship) string {
	return r.Source.ID + "." + r.Requirement + "[" + strconv.Itoa(r.Index) + "]"
}

// aim points a probe at a capability.
func (r *Relationship) aim(c *Capability) {
	r.Target, r.Capability, r.cells, r.allocation = c.Node, c, nil, nil
}

// connect makes a probe that has been aimed and judged one of the match's relationships.
func (m *match) connect(r *Relationship) {
	g := m.node.scope.g
	if g.relationships++; g.relationships > MaxRelationships {
		if !g.faulty() {
			g.diags.Add(diag.LimitExceeded, m.Span(m.node.Template), "with requirement %q, the service has more than the limit of %d relationships", m.Name, MaxRelationships)
		}
		m.want = 0
		return
	}
	if g.outline && r.Target.copies != 1 && m.want != 1 {
		m.open = true
	}
	r.cells = nil // they were computed while there were fewer relationships
	m.made, r.Capability.incoming = append(m.made, r), append(r.Capability.incoming, r)
	r.Capability.allocate(r.allocation)
}

func (n *Node) collectRelationships() {
	next := map[string]int{}
	for i := range n.matches {
		for _, r := range n.matches[i].made {
			if r.Index != next[r.Requirement] { // an optional assignment before it was not fulfilled
				r.Index, r.cells = next[r.Requirement], nil
				r.ID = relationshipID(r)
			}
			next[r.Requirement]++
		}
		n.Relationships = append(n.Relationships, n.matches[i].made...)
	}
}
