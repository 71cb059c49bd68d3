package graph

import (
	"fmt"
	"iter"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// An Inventory holds the nodes that exist outside a service.
type Inventory interface {
	// Find yields the nodes that may answer a query, in a stable order of preference. It may yield
	// others too, as the resolver applies the whole filter to each.
	Find(q Query) iter.Seq2[*External, error]
}

// A Query says what a node must at least be. Types are matched by name, and "" allows any.
type Query struct {
	Type       string
	Capability string // the type of a capability that it must have
	ID         string // of a node that was chosen before
	// Demands has lists, of each of which it must meet one.
	Demands [][]Demand
}

// An External is a node of the inventory.
type External struct {
	ID                     string   // differs from any id in a graph
	Types                  []string // the names of its type and the ancestors of that, nearest first
	Properties, Attributes value.Value
	Capabilities           []ExternalCapability
}

// An ExternalCapability is a capability of an External.
type ExternalCapability struct {
	Name                   string
	Types                  []string
	Properties, Attributes value.Value
	Allocated              value.Value // what other services have taken, by property
}

type givenValues struct{ properties, attributes, allocated value.Value }

// foreignNode makes an External something that filters and paths can read.
func (s *scope) foreignNode(x *External) *Node {
	g, universe := s.g, s.service.Design.Types
	if n := g.foreign[x.ID]; n != nil {
		return n
	}
	n := &Node{Index: -1, Directive: check.Select, External: x, copies: 1, decision: done}
	n.Entity = Entity{ID: x.ID, Type: universe.Foreign(model.NodeKind, x.Types, x.Properties, x.Attributes), scope: s, kind: model.NodeKind, node: n,
		given: &givenValues{properties: x.Properties, attributes: x.Attributes}}
	for _, c := range x.Capabilities {
		n.Type.Capabilities.Put(c.Name, &types.Capability{Name: c.Name, Type: universe.Foreign(model.CapabilityKind, c.Types, c.Properties, c.Attributes)})
	}
	for _, c := range x.Capabilities {
		n.Capability(c.Name).given = &givenValues{c.Properties, c.Attributes, c.Allocated}
	}
	if g.foreign == nil {
		g.foreign = map[string]*Node{}
	}
	g.foreign[x.ID] = n
	return n
}

// offered yields the inventory's answers to a query, those that were chosen before first.
func (s *scope) offered(q Query, kept []string, at *check.Template) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, id := range append(slices.Clone(kept), "") {
			q.ID = id
			for x, err := range s.g.options.Inventory.Find(q) {
				if err != nil {
					s.g.diags.Add(diag.NotSelected, at.Decl.Name.Span, "the inventory cannot be read: %v", err)
					return
				}
				if (id == "" || x.ID == id) && !yield(s.foreignNode(x)) {
					return
				}
			}
		}
	}
}

// selectExternal borrows the first node of the inventory that fits, or says why there is none.
func (n *Node) selectExternal() string {
	s, t := n.scope, n.Template
	var filters []*model.Expr
	if t.Decl.Filter != nil {
		filters = append(filters, t.Decl.Filter)
	}
	query := Query{Type: n.Type.Name, Demands: s.demands(eval.Outline{Kind: model.NodeKind, Type: n.Type}, selectedPaths, filters)}
	seen := len(query.Demands) > 0 // or else passed over by the inventory
	for candidate := range s.offered(query, s.g.options.Keep[Choice{Node: n.ID}], t) {
		taken := selection{t, s, candidate}
		if !candidate.Type.Is(n.Type) {
			continue
		}
		if seen = true; !s.g.selected[taken] && s.test(&candidate.Entity, filters).reason == fits {
			if s.g.selected == nil {
				s.g.selected = map[selection]bool{}
			}
			n.borrowed, n.External, s.g.selected[taken] = candidate, candidate.External, true
			return ""
		}
	}
	if !seen {
		return "the inventory has no node of type " + n.Type.Name
	}
	return fmt.Sprintf("the inventory has no node of type %s that is free and passes its node filter", n.Type.Name)
}

// A selection keeps two nodes of one template from being the same node of the inventory.
type selection struct {
	template *check.Template
	scope    *scope
	node     *Node
}

func nameOf(t *types.Type) string {
	if t == nil {
		return ""
	}
	return t.Name
}

func (m *match) takeExternal() {
	c := &chooser{match: m, r: m.probe(), avoided: m.siblingTargets()}
	query := Query{Type: nameOf(m.Node), Capability: nameOf(m.Capability)}
	if !m.variesByRelationship() {
		query.Demands = m.node.scope.demands(view{&c.r.Entity}, targetPaths, m.Filters)
	}
	for candidate := range m.node.scope.offered(query, m.kept(), m.node.Template) {
		if c.takeAll(m.capabilitiesOf([]*Node{candidate})); m.missing() == 0 {
			return
		}
	}
}

// deferToInventory lists what is left open. Unless it is the last resort, the graph goes on with the next.
func (m *match) deferToInventory(last bool) {
	deferral := Deferral{Node: m.node.ID, Requirement: m.Name, Type: nameOf(m.Node), Capability: nameOf(m.Capability), Count: m.missing(), Optional: m.Optional}
	if !last {
		if m.takeInternal(); m.missing() == 0 {
			deferral.Otherwise = check.Internal
		}
	}
	m.open = m.open || deferral.Otherwise == ""
	m.node.scope.g.Deferred = append(m.node.scope.g.Deferred, deferral)
}

// origin gives the values that the inventory supplied for a node or capability, or nil.
func (e *Entity) origin() *givenValues {
	switch borrowed := e.node.borrowed; {
	case borrowed == nil:
		return e.given
	case e.capability == nil:
		return borrowed.given
	case borrowed.Capability(e.capability.Name) != nil:
		return borrowed.Capability(e.capability.Name).given
	}
	return &givenValues{}
}

// borrowedValue gives a value of a node that is another service's, or of one of its capabilities.
func (e *Entity) borrowedValue(p *types.Property, member eval.Member) (value.Value, bool) {
	if e.node == nil || e.relationship != nil || !e.node.isBorrowed() {
		return value.Value{}, false
	}
	given := e.origin()
	if given == nil {
		return p.Schema.Unknown(), true
	}
	v := given.attributes.Get(p.Name)
	if member == eval.Property || v.IsAbsent() {
		v = given.properties.Get(p.Name)
	}
	v, _ = e.scope.env(e).Convert(v, p.Schema, eval.Computed|eval.Legacy)
	return v, true
}

// reserved gives what other services have taken of a property.
func (c *Capability) reserved(property string) float64 {
	given := c.origin()
	if given == nil {
		return 0
	}
	if amount := given.allocated.Get(property); amount.IsNumber() { // for a scalar, in its base unit
		return amount.Float()
	}
	v, _ := c.scope.env(nil).Convert(given.allocated.Get(property), c.Type.Properties.Get(property).Schema, eval.Computed)
	return v.Float()
}
