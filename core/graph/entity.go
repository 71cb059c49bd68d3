package graph

import (
	"libretto/core/check"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// Properties gives the entity's properties as a map, in the order of its type.
func (e *Entity) Properties() value.Value { return e.mapOf(&e.Type.Properties, e.property) }

// Attributes gives the entity's attributes as a map, without those that only reflect a property.
func (e *Entity) Attributes() value.Value { return e.mapOf(&e.Type.Attributes, e.attribute) }

// Attribute gives an attribute, or the property that it reflects. It is absent if there is neither.
func (e *Entity) Attribute(name string) value.Value {
	if e.Type.Attribute(name) == nil {
		return value.Value{}
	}
	return e.attribute(name)
}

func (e *Entity) mapOf(table *types.Table[*types.Property], get func(string) value.Value) value.Value {
	entries := make([]value.Entry, table.Len())
	for i, p := range table.Items() {
		entries[i] = value.Entry{Key: p.Name, Value: get(p.Name)}
	}
	return value.Map(entries...)
}

// property gives a property that the entity's type has.
func (e *Entity) property(name string) value.Value {
	i := e.Type.Properties.Index(name)
	p := e.Type.Properties.Items()[i]
	if v, borrowed := e.borrowedValue(p, eval.Property); borrowed {
		return v
	}
	setting := e.values.Properties[i]
	if e.scope.service.Substitution != nil && e.kind == model.NodeKind {
		if v := e.scope.suppliedProperty(e.node, p); !v.IsAbsent() {
			return v
		}
	}
	if setting == nil && p.Required && e.scope.g.outline { // that has been reported
		return p.Schema.Unknown()
	}
	return e.settingValue(i, p, setting, "property")
}

// settingValue gives the value of the Setting of a property or attribute, which has a cell at position.
func (e *Entity) settingValue(position int, p *types.Property, setting *check.Setting, what string) value.Value {
	if setting == nil {
		return value.Value{}
	}
	if setting.Final {
		return setting.Value
	}
	if e.cells == nil {
		count := e.Type.Properties.Len() + e.Type.Attributes.Len()
		if len(e.values.Reflected) > 0 {
			count += e.Type.Properties.Len()
		}
		e.cells = make([]cell, count)
	}
	g, c := e.scope.g, &e.cells[position]
	if v, ok := g.cached(c); ok {
		return v
	}
	return g.fill(c, frame{owner: e.ID, member: "." + p.Name, span: setting.Expr.Span()}, func() value.Value {
		defer g.callAs(nil)()
		return e.scope.valueOf(e, p, setting.Expr, eval.Subject{What: what, Name: p.Name, Owner: e.ID})
	})
}

// A view is an Entity as the evaluator sees it.
type view struct{ *Entity }

func (v view) Outline() eval.Outline {
	o := eval.Outline{Kind: v.kind, Name: v.ID, Type: v.Type, Exact: true, Made: true}
	if v.relationship != nil {
		o.Requirement = v.relationship.Requirement
	} else if v.node != nil && v.node.Template != nil && v.node.Template.Borrowed() {
		o.Exact = false
	}
	return o
}

func (v view) Value(member eval.Member, name string) value.Value {
	if standIn := v.scope.g.options.StandIn; standIn != nil {
		return standIn(v.Entity, member, name, v.read(member, name))
	}
	return v.read(member, name)
}

func (v view) read(member eval.Member, name string) value.Value {
	switch member {
	case eval.Property:
		return v.property(name)
	case eval.Attribute:
		return v.attribute(name)
	case eval.Available:
		return v.capability.available(name)
	case eval.Artifact:
		return v.artifactLocation(name)
	case eval.OperationOutput:
		return v.runtimeValue(name, nil, true)
	case eval.RelationshipIndex:
		if r := v.relationship; r != nil && (!v.scope.g.outline || r.Assignment.Count == nil && !r.match.open) {
			return value.Int(int64(r.Index))
		}
	case eval.NodeIndex:
		if v.node != nil && v.node.copies == 1 {
			return value.Int(int64(max(v.node.Index, 0)))
		}
	}
	return value.Unknown(value.IntKind)
}

func (v view) Related(step eval.Step, name string, index int) (eval.Entity, int) {
	switch r := v.relationship; {
	case step == eval.ToSource && r != nil:
		return view{&r.Source.Entity}, 1
	case step == eval.ToHost && v.node != nil:
		return v.node.hostEntity()
	case r != nil && (r.Target == nil || r.Tentative || r.Target.copies != 1 && r.Target.Template == r.Source.Template): // or another copy
		return r.match.outline().Related(step, name, index)
	case r != nil && step == eval.ToTarget:
		return view{&r.Target.Entity}, 1
	case r != nil:
		return view{&r.Capability.Entity}, 1
	case v.capability != nil:
		return v.capability.arriving(index)
	case v.node != nil && step == eval.ToCapability:
		return view{&v.node.Capability(name).Entity}, 1
	case v.node != nil:
		return v.node.leaving(name, index)
	}
	return v.Outline().Related(step, name, index) // a relationship template that nothing uses
}

func pick(relationships []*Relationship, index int) (eval.Entity, int) {
	if index >= len(relationships) {
		return nil, len(relationships)
	}
	return view{&relationships[index].Entity}, len(relationships)
}

// leaving gives a relationship of a requirement. A node filter sees those made before the one that it is choosing.
func (n *Node) leaving(requirement string, index int) (eval.Entity, int) {
	definition := n.Type.Requirements.Get(requirement)
	unknown := eval.OutlineOf(n.Type, definition)
	if n.isBorrowed() {
		return unknown, eval.Open
	}
	if known := n.departures[requirement]; known != nil && !n.scope.g.speculating {
		n.scope.g.note(known.from)
		return pick(known.made, index)
	}
	var found *Relationship
	count, choosing := 0, false
	for i := range n.matches {
		m := &n.matches[i]
		if m.Name != requirement {
			continue
		}
		choosing = m.isChoosing()
		settled := choosing || m.demand()
		if m.noteChoice(); !settled || m.open {
			return unknown, eval.Open
		}
		if at := index - count; at >= 0 && at < len(m.made) {
			found = m.made[at]
		}
		if count += len(m.made); choosing {
			break
		}
	}
	if !choosing {
		n.noteDepartures(requirement)
	}
	if found == nil {
		return nil, count
	}
	return view{&found.Entity}, count
}

func (n *Node) hostEntity() (eval.Entity, int) {
	for i := range n.matches {
		m := &n.matches[i]
		if !m.Demand.Relationship.Hosts() {
			continue
		}
		settled := m.demand()
		if m.noteChoice(); !settled || m.open {
			return eval.Outline{Kind: model.NodeKind}, 1
		}
		if len(m.made) > 0 {
			return view{&m.made[0].Entity}.Related(eval.ToTarget, "", 0)
		}
	}
	if n.isBorrowed() {
		return eval.Outline{Kind: model.NodeKind}, 1
	}
	return nil, 0
}

// arriving gives a relationship that ends at the capability. A node filter sees those made so far; anything else sees all.
func (c *Capability) arriving(index int) (eval.Entity, int) {
	g := c.scope.g
	if g.outline || g.speculating || c.Node.isBorrowed() {
		g.gaveUp = g.speculating
		return eval.Outline{Kind: model.RelationshipKind}, eval.Open
	}
	if len(g.stack) == 0 || !g.stack[len(g.stack)-1].choosing {
		c.scope.matchTowards(c)
	}
	if c.traced < len(c.incoming) {
		parts := []*trace{c.choices}
		for _, r := range c.incoming[c.traced:] {
			parts = append(parts, r.match.choiceTrace())
		}
		c.choices, c.traced = joined(parts), len(c.incoming)
	}
	g.note(c.choices)
	return pick(c.incoming, index)
}
