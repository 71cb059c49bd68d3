package check

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
)

// This file checks what a requirement assignment says of its relationship.

// details checks the parts of an assignment that are evaluated, with the relationship as SELF.
func (c *checker) details(outer *eval.Env, t *Template, a *Assignment) {
	decl := a.Decl
	c.relationshipType(t.Service, a)
	self := eval.Outline{Kind: model.RelationshipKind, Name: a.Name, Requirement: a.Name, Type: a.Demand.Relationship, Exact: true,
		Source: t.Type, Target: a.Node, Capability: a.Capability}
	if a.Target != nil {
		self.Target = a.Target.Type
	}
	env := c.env(outer.Scope, self)
	if a.Relationship.Values == nil {
		c.entity(env, a.Relationship)
	}
	if decl.Filter != nil {
		c.filter(env, decl.Filter, "a node filter")
		a.Filters = append(slices.Clip(a.Filters), decl.Filter)
	}
	if decl.Index != nil {
		a.Index = c.setting(env, decl.Index, types.Primitive("integer"), eval.Subject{What: "the index", Owner: decl.Node.Text})
		if a.Index.Value.Int() < 0 {
			env.Report([]eval.Problem{eval.Negative}, decl.Index, eval.Subject{What: "the index", Owner: decl.Node.Text})
		}
	}
	if decl.Count != nil {
		a.Count = c.count(outer, decl.Count, a.Name)
	}
	for _, amount := range decl.Allocation {
		c.allocation(env, a, amount)
	}
}

// relationshipType reads the relationship keyname, which names a type or else a template (§8.5.2).
func (c *checker) relationshipType(s *Service, a *Assignment) {
	decl := a.Decl.Relationship
	if decl == nil {
		return
	}
	defined, name := a.Definition.Relationship, decl.Type
	t := c.Types.Find(model.RelationshipKind, name)
	if template := s.Relationships.Get(name.Text); t == nil && template != nil {
		own := *decl
		own.Properties, own.Attributes = overlayValues(template.Decl.Properties, own.Properties), overlayValues(template.Decl.Attributes, own.Attributes)
		own.Interfaces, own.Metadata = slices.Concat(template.Decl.Interfaces, own.Interfaces), template.Decl.Metadata
		t, decl = template.Type, &own
		a.Relationship = &Template{Name: template.Name}
	} else {
		a.Relationship = &Template{Name: a.Name}
	}
	switch {
	case !name.Given():
		t = defined
	case t == nil:
		if name.Text != "" && !s.Decl.Partial && !c.Types.Unsure(model.RelationshipKind, name) {
			names := diag.Both(s.Relationships.Names(), c.Types.Names(model.RelationshipKind, name))
			c.diags.Add(diag.UnknownType, name.Span, "there is no relationship type or template %q", name.Text).Suggest(name.Text, names)
		}
		t, a.Broken = types.Unknown(model.RelationshipKind, name), true
	case !t.Is(defined) && !defined.IsImplied():
		c.addOrTolerate(diag.IncompatibleTarget, name.Span, "requirement %q makes a relationship of type %s, and %s does not derive from that", a.Name, defined.Name, t.Name).
			See(a.Definition.Decl.SpanOf("relationship"), "the rule is here")
	default:
		t = c.Types.Narrowed(defined, t)
	}
	a.Relationship.Service, a.Relationship.Decl, a.Relationship.Type, a.Demand.Relationship = s, decl, t, t
}

// allocation checks an amount against the property of that name in the capability that will be the target.
func (c *checker) allocation(env *eval.Env, a *Assignment, amount model.Assignment) {
	capability, name := a.Capability, amount.Name.Text
	var p *types.Property
	if capability != nil {
		c.Types.AnyDerived(capability, func(t *types.Type) bool {
			p = t.Properties.Get(name)
			return p != nil
		})
	}
	switch {
	case p == nil:
		if env.Eval(amount.Value); capability != nil && !capability.Broken {
			c.diags.Add(diag.UnknownName, amount.Name.Span, "capability type %q has no property %q to allocate", capability.Name, name).
				Suggest(name, capability.Properties.Names()).See(capability.Span(), "the type is defined here")
		}
	case !eval.Allocatable(p.Schema):
		c.diags.Add(diag.TypeMismatch, amount.Name.Span, "property %q is of type %s, but only integers, floats and scalars can be allocated", name, p.Schema)
	default:
		v, problems := env.Convert(env.Eval(amount.Value), p.Schema, env.ModeOf(amount.Value))
		if v.Float() < 0 {
			problems = append(problems, eval.Negative)
		}
		env.Report(problems, amount.Value, eval.Subject{What: "the allocation of", Name: name})
	}
}
