package check

import (
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
)

// This file visits and checks the definitions of properties, attributes and parameters.

// A visitor checks one definition of a property, attribute or parameter.
type visitor func(env *eval.Env, p *types.Property, subject eval.Subject)

// typeDefinition visits each property, attribute and parameter that a type defines or refines itself.
func (c *checker) typeDefinition(t *types.Type, visit visitor) {
	env := c.env(nil, outlineOf(t))
	if t.Kind == model.DataKind {
		visit(env, &types.Property{Schema: &t.Schema, Decl: &model.Property{Schema: t.Decl.Schema}}, eval.Subject{})
	}
	c.members(env, t, t.Decl, t.Name, visit)
	for _, decl := range t.Decl.Capabilities {
		capability := t.Capabilities.Get(decl.Name.Text).Type
		inner := *env
		inner.Sibling = eval.Outline{Kind: model.CapabilityKind, Type: capability}
		c.members(&inner, capability, &model.Type{Properties: decl.Properties, Attributes: decl.Attributes}, decl.Name.Text, visit)
	}
	for _, decl := range t.Decl.Requirements {
		if r := t.Requirements.Get(decl.Name.Text); decl.Relationship != nil {
			c.members(c.env(nil, eval.OutlineOf(t, r)), r.Relationship, decl.Relationship, r.Name, visit)
		}
	}
}

func (c *checker) members(env *eval.Env, t *types.Type, decl *model.Type, owner string, visit visitor) {
	each(env, &t.Properties, decl.Properties, eval.Subject{What: "property", Owner: owner}, visit)
	each(env, &t.Attributes, decl.Attributes, eval.Subject{What: "attribute", Owner: owner}, visit)
	parameters(env, t, &decl.Interface, visit)
	for _, i := range decl.Interfaces {
		parameters(env, t.Interfaces.Get(i.Name.Text).Type, i, visit)
	}
}

// parameters visits the inputs and outputs that an interface defines or assigns.
func parameters(env *eval.Env, t *types.Type, decl *model.Interface, visit visitor) {
	each(env, &t.Inputs, decl.Inputs, eval.Subject{What: "input", Owner: decl.Name.Text}, visit)
	callables := func(table *types.Table[*types.Operation], decls []*model.Operation) {
		for _, d := range decls {
			op := table.Get(d.Name.Text)
			each(env, &op.Inputs, d.Inputs, eval.Subject{What: "input", Owner: op.Name}, func(env *eval.Env, p *types.Property, subject eval.Subject) {
				visit(env, types.InputOf(t, p), subject)
			})
			each(env, &op.Outputs, d.Outputs, eval.Subject{What: "output", Owner: op.Name}, visit)
		}
	}
	callables(&t.Operations, decl.Operations)
	callables(&t.Notifications, decl.Notifications)
}

func each(env *eval.Env, table *types.Table[*types.Property], decls []*model.Property, subject eval.Subject, visit visitor) {
	for _, decl := range decls {
		if p := table.Get(decl.Name.Text); p != nil && p.Decl == decl {
			subject.Name = p.Name
			visit(env, p, subject)
			if fields := p.Schema.Fields(); fields != nil {
				each(env, fields, decl.Properties, subject, visit)
			}
		}
	}
}

// rules type-checks the validation clauses of a definition.
func (c *checker) rules(env *eval.Env, p *types.Property, _ eval.Subject) {
	schemaRules(env, &p.Decl.Schema, p.Schema)
}

func schemaRules(env *eval.Env, decl *model.Schema, s *types.Schema) {
	if decl == nil {
		return
	}
	for _, rule := range decl.Validation {
		env.CheckRule(rule, s)
	}
	if s.Overridden != nil {
		for _, choice := range ValidValues(decl) {
			if problem := env.Breaks(choice.Value, s, s.Overridden); problem != nil {
				env.Diags.Add(diag.LooseDefinition, choice.Span(), "this valid value goes beyond the inherited constraints, by which it %s", problem.Text).
					See(problem.Rule, "the inherited constraint")
			}
		}
	}
	schemaRules(env, decl.Key, s.Key())
	schemaRules(env, decl.Entry, s.Entry())
}

// ValidValues gives the values that the valid_values constraints of a 1.x definition list.
func ValidValues(decl *model.Schema) (choices []*model.Expr) {
	for _, rule := range decl.Validation {
		if rule.Legacy && rule.Func == "valid_values" {
			choices = append(choices, rule.Args[1].Elements()...)
		}
	}
	return choices
}

// givenValues checks the default, the value and the mapping of a definition.
func (c *checker) givenValues(env *eval.Env, p *types.Property, subject eval.Subject) {
	for _, e := range []*model.Expr{p.Decl.Default, p.Decl.Value} {
		if e == nil {
			continue
		}
		if setting := c.setting(env, e, p.Schema, subject); e == p.Given() {
			c.defaults[p] = setting
		}
	}
	if p.Decl.Mapping != nil {
		c.mapping(env, p, subject)
	}
}

// mapping checks that an output can be stored in the attribute that it is mapped to.
func (c *checker) mapping(env *eval.Env, p *types.Property, subject eval.Subject) {
	attribute := env.Eval(p.Decl.Mapping)
	if to := types.Of(attribute); to != nil && !eval.Assignable(p.Schema.Unknown(), to) {
		c.addOrTolerate(diag.InvalidMapping, p.Decl.Mapping.Span(), "%s is of type %s, so it cannot be stored in an attribute of type %s",
			subject.Describe(eval.Problem{}), p.Schema, to).See(to.Span, "the attribute's type")
	}
}
