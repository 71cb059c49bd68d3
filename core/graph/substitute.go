package graph

import (
	"fmt"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// Substitute gives the service that stands in for the node, or nil.
func (n *Node) Substitute() *check.Service {
	if n.inner == nil {
		return nil
	}
	return n.inner.service
}

// substitute finds the first service that can stand in for the node, or says why there is none.
// One for the node's own type or a derived one comes before one for an ancestor of it.
func (n *Node) substitute() string {
	g := n.scope.g
	depth := 0
	for outer := n.Parent; outer != nil; outer = outer.Parent {
		depth++
	}
	if depth >= MaxNesting {
		return fmt.Sprintf("substitutions are nested deeper than the limit of %d", MaxNesting)
	}
	var exact, general []*check.Service
	for _, service := range slices.Concat(n.scope.service.Design.Substitutes, g.Design.Substitutes) {
		switch sub := service.Substitution; {
		case sub == nil || slices.Contains(exact, service) || slices.Contains(general, service):
		case sub.Type.Is(n.Type):
			exact = append(exact, service)
		case n.Type.Is(sub.Type):
			general = append(general, service)
		}
	}
	var refusals []string
	for _, service := range append(exact, general...) {
		inner := g.newScope(service, n)
		refusal := inner.refusal()
		if refusal == "" {
			n.inner = inner
			return ""
		}
		refusals = append(refusals, service.Unit.Location+" "+refusal)
	}
	if refusals == nil {
		return fmt.Sprintf("no service template under Other-Definitions or in the catalog substitutes type %s", n.Type.Name)
	}
	return strings.Join(refusals, ", ")
}

// refusal says why the scope's service cannot stand in for its outer node, or gives "".
func (s *scope) refusal() string {
	sub, n := s.service.Substitution, s.outer
	if sub.Decl.Filter == nil {
		for outer := n.Parent; outer != nil; outer = outer.Parent {
			if outer.inner.service == s.service {
				return "would contain itself"
			}
		}
	} else if v := s.test(&n.Entity, []*model.Expr{sub.Decl.Filter}); v.reason != fits {
		return "does not fit, as its filter " + s.describeFilter(&n.Entity, v)
	}
	for _, p := range s.service.Inputs.Items() {
		if p.Required && p.Given() == nil && !slices.ContainsFunc(sub.Properties, func(m *check.ValueMapping) bool { return m.Parameter == p }) {
			return fmt.Sprintf("maps nothing to its required input %q", p.Name)
		}
	}
	for _, m := range sub.Properties {
		if m.Constant != nil && m.Constant.Final {
			if have := s.outerValue(m); !have.IsAbsent() && !value.Equal(have, m.Constant.Value) {
				return fmt.Sprintf("is for %s %s, not %s", m.Name.Text, m.Constant.Value, have)
			}
		}
	}
	return ""
}

// outerEntities gives the parts of the substituted node that a mapping names.
func (s *scope) outerEntities(m *check.ValueMapping) []*Entity {
	n := s.outer
	switch {
	case m.Capability.Given():
		if c := n.Capability(m.Capability.Text); c != nil {
			return []*Entity{&c.Entity}
		}
		return nil
	case !m.Requirement.Given():
		return []*Entity{&n.Entity}
	}
	var all []*Entity
	relationships, _ := n.fulfilled(m.Requirement.Text)
	for i, r := range relationships {
		if m.Index == model.All || m.Index == int64(i) {
			all = append(all, &r.Entity)
		}
	}
	return all
}

// fulfilled gives the relationships of a requirement, and whether more are left to the inventory.
func (n *Node) fulfilled(requirement string) (all []*Relationship, open bool) {
	for i := range n.matches {
		if m := &n.matches[i]; m.Name == requirement {
			open = !m.demand() || m.open || open
			m.noteChoice()
			all = append(all, m.made...)
		}
	}
	return all, open
}

func (s *scope) outerValue(m *check.ValueMapping) value.Value {
	var values []value.Value
	for _, e := range s.outerEntities(m) {
		if e.Type.Properties.Has(m.Name.Text) {
			if v := e.property(m.Name.Text); !v.IsAbsent() {
				values = append(values, v)
			}
		}
	}
	if m.Index == model.All {
		return value.List(values...)
	}
	return value.List(values...).At(0)
}

// mappedInput gives an input of a substituting service its value (§15.2).
func (s *scope) mappedInput(p *types.Property) value.Value {
	subject := eval.Subject{What: "input", Name: p.Name, Owner: s.outer.ID}
	for _, m := range s.service.Substitution.Properties {
		if m.Parameter != p {
			continue
		}
		if v := s.outerValue(m); !v.IsAbsent() {
			return s.carry(v, p.Schema, p.Decl.Name, subject)
		}
	}
	v := s.compute(nil, p.Given(), p.Schema, subject)
	if v.IsAbsent() && p.Required && p.Given() == nil {
		s.g.diags.Add(diag.MissingValue, p.Decl.Name.Span, "input %q gets no value from %q, which this service stands in for, and has no default", p.Name, s.outer.ID)
		return p.Schema.Unknown()
	}
	return v
}

// carry converts a value that crosses from one service to the other.
func (s *scope) carry(v value.Value, schema *types.Schema, at model.Name, subject eval.Subject) value.Value {
	mode := eval.Computed
	if s.service.Unit.File.Dialect.YAML11Values {
		mode |= eval.Legacy
	}
	v, problems := s.env(nil).Conform(v, schema, mode)
	if problem := fatal(problems); problem != nil && !s.g.gaveUp {
		s.g.diags.Add(problem.Code, at.Span, "%s %s", subject.Describe(*problem), problem.Text).See(problem.Rule, "the rule is here")
	}
	return v
}

// suppliedProperty gives what a 1.x mapping puts straight into a property of a node, if any does.
func (s *scope) suppliedProperty(n *Node, p *types.Property) value.Value {
	m := s.service.Substitution.Supplier(n.Template, p.Name)
	switch {
	case m == nil:
		return value.Value{}
	case s.outer == nil && s.g.outline:
		return p.Schema.Unknown()
	case s.outer == nil:
		return value.Value{}
	}
	return s.carry(s.outerValue(m), p.Schema, m.Name, eval.Subject{What: "property", Name: p.Name, Owner: n.ID})
}

// substitutedAttribute gives an attribute that the service inside a node supplies (§15.3).
func (e *Entity) substitutedAttribute(p *types.Property) (value.Value, bool) {
	n := e.node
	if n == nil || !slices.Contains(n.Template.Directives, check.Substitute) {
		return value.Value{}, false
	}
	if n.decide(); n.inner == nil {
		return p.Schema.Unknown(), n.scope.g.outline && e.Type.Attributes.Has(p.Name)
	}
	s := n.inner
	for _, m := range s.service.Substitution.Attributes {
		if m.Name.Text != p.Name {
			continue
		}
		position := slices.Index(s.outerEntities(m), e)
		if position < 0 {
			continue
		}
		var v value.Value
		if m.Parameter != nil {
			v = s.output(m.Parameter)
		} else {
			v = s.compute(nil, m.Inner, nil, eval.Subject{})
		}
		if m.Index == model.All && v.Kind() == value.ListKind {
			v = v.At(position)
		} else if m.Index == model.All {
			v = p.Schema.Unknown().SecretIf(v.HasSecret())
		}
		return s.carry(v, p.Schema, m.Name, eval.Subject{What: "attribute", Name: p.Name, Owner: e.ID}), true
	}
	return e.initialValue(p), true // no operation of its own will ever set it
}

// Inner gives the capabilities that a substituted node's capability is mapped to, through any depth (§15.4).
func (c *Capability) Inner() []*Capability {
	c.Node.decide()
	s := c.Node.inner
	if s == nil {
		return nil
	}
	port, mapped := s.service.Substitution.Capabilities[c.Name]
	if !mapped {
		return nil
	}
	var all []*Capability
	for _, n := range s.nodesOf(port.Node) {
		n.decide()
		if inner := n.Capability(port.Member); inner != nil && n.inner != nil {
			all = append(all, inner.Inner()...)
		} else if inner != nil {
			all = append(all, inner)
		}
	}
	return all
}

// checkServed reports a relationship whose capability is mapped to nothing, or to a template that makes no node.
func (r *Relationship) checkServed() {
	s := r.Target.inner
	if s == nil || s.g.faulty() {
		return
	}
	sub := s.service.Substitution
	port, mapped := sub.Capabilities[r.Capability.Name]
	givesValues := slices.ContainsFunc(sub.Attributes, func(m *check.ValueMapping) bool { return m.Capability.Text == r.Capability.Name })
	if !mapped && !givesValues && !r.Capability.Type.IsPlainFeature() {
		s.g.diags.Add(diag.Doubtful, r.Assignment.Span(r.Source.Template), "requirement %q of %q leads to capability %q of %q, which its substitute %s does not map to any node",
			r.Requirement, r.Source.ID, r.Capability.Name, r.Target.ID, s.service.Unit.Location)
	} else if mapped && len(s.nodesOf(port.Node)) == 0 {
		s.g.diags.Add(diag.InvalidMapping, r.Assignment.Span(r.Source.Template), "requirement %q of %q leads to %q, whose capability %q is mapped to %q, which has a count of 0",
			r.Requirement, r.Source.ID, r.Target.ID, r.Capability.Name, port.Node.Name)
	}
}
