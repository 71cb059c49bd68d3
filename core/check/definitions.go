package check

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
)

// definitions checks the expressions in types, functions and repositories. Validation clauses come
// first, so that no value is held to a clause that is itself wrong.
func (c *checker) definitions() {
	for _, visit := range []visitor{c.rules, c.givenValues} {
		for _, t := range c.Types.All {
			if !t.Unit.Builtin {
				c.typeDefinition(t, visit)
			}
		}
	}
	for _, t := range c.Types.All {
		if !t.Unit.Builtin {
			c.typeParts(t)
			c.inputPaths(t)
		}
	}
	for _, unit := range c.Program.Units {
		env := c.env(nil, anyone)
		for _, repository := range unit.File.Repositories {
			c.text(env, repository.URL, eval.Subject{What: "the url", Owner: repository.Name.Text})
			if credential := repository.Credential; credential != nil {
				c.secrets = append(c.secrets, credential.Span())
				c.setting(env, credential, nil, eval.Subject{What: "the credential", Owner: repository.Name.Text})
			}
		}
		for _, f := range unit.Functions() {
			c.function(env, f)
		}
	}
}

func (c *checker) function(env *eval.Env, decl *model.Function) {
	for i, signature := range decl.Signatures {
		c.implementation(env, signature.Implementation)
		checked := c.Types.FunctionOf(decl).Signatures[i]
		for j, argument := range slices.Concat(signature.Arguments, signature.Optional) {
			if j < len(checked.Arguments) {
				schemaRules(env, argument, checked.Arguments[j])
			}
		}
		if checked.Result != nil {
			schemaRules(env, signature.Result, checked.Result)
		}
	}
}

// A visitor checks one definition of a property, attribute or parameter.
type visitor func(env *eval.Env, p *types.Property, subject eval.Subject)

func outlineOf(t *types.Type) eval.Entity {
	if t.Kind == model.NodeKind || t.Kind == model.RelationshipKind || t.Kind == model.GroupKind || t.Kind == model.PolicyKind {
		return eval.Outline{Kind: t.Kind, Type: t, Source: only(t.Sources), Target: only(t.Targets), Capability: only(t.ValidCapabilities)}
	}
	return anyone
}

func only(r types.Restriction) *types.Type {
	if len(r.Types) != 1 {
		return nil
	}
	return r.Types[0]
}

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
		if s.Overridden != nil && rule.Func == "valid_values" {
			for _, choice := range rule.Args[1].Elements() {
				if problem := env.Breaks(choice.Value, s, s.Overridden); problem != nil {
					env.Diags.Add(diag.LooseDefinition, choice.Span(), "this valid value goes beyond the inherited constraints, by which it %s", problem.Text).
						See(problem.Rule, "the inherited constraint")
				}
			}
		}
	}
	schemaRules(env, decl.Key, s.Key())
	schemaRules(env, decl.Entry, s.Entry())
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

// typeParts checks the artifacts, implementations, filters and triggers of a type.
func (c *checker) typeParts(t *types.Type) {
	env := c.env(nil, outlineOf(t))
	for _, artifact := range t.Decl.Artifacts {
		c.artifact(env, artifact)
	}
	c.implementations(env, t.Decl.Interfaces)
	for _, decl := range t.Decl.Requirements {
		inner := c.env(nil, eval.OutlineOf(t, t.Requirements.Get(decl.Name.Text)))
		if decl.Filter != nil {
			c.filter(inner, decl.Filter, "a node filter")
		}
		if decl.Relationship != nil {
			c.implementations(inner, decl.Relationship.Interfaces)
		}
	}
	for _, trigger := range t.Decl.Triggers {
		c.trigger(nil, trigger, nil)
		for ancestor := range t.Parent.Ancestry() {
			for _, inherited := range ancestor.Decl.Triggers {
				if inherited.Name.Text == trigger.Name.Text && inherited.Syntax.Span.Text() != trigger.Syntax.Span.Text() {
					c.addOrTolerate(diag.InvalidRefinement, trigger.Name.Span, "trigger %q is inherited, and cannot be changed", trigger.Name.Text).
						See(inherited.Name.Span, "it is inherited from here")
				}
			}
		}
	}
}

// inputPaths applies §11.4 to the inputs that a type gives its operations: a path starts at SELF, and an interface type has none.
func (c *checker) inputPaths(t *types.Type) {
	if t.Unit.File.Dialect.Overrides {
		return
	}
	c.typeDefinition(t, func(_ *eval.Env, p *types.Property, subject eval.Subject) {
		for call := range p.Decl.Value.Calls() {
			switch {
			case subject.What != "input" || call.Func != "get_property" && call.Func != "get_attribute" || len(call.Args) == 0:
			case t.Kind == model.InterfaceKind:
				c.diags.Add(diag.LooseDefinition, call.NameSpan(), "an interface type has no node for %s to read; give the value in a node or relationship type", call.Spelled)
			case !slices.Contains([]string{"SELF", "SOURCE", "TARGET", ""}, call.Args[0].Word()):
				c.diags.Add(diag.LooseDefinition, call.Args[0].Span(), "in a type, the path of an input starts with SELF, but this names the template %q", call.Args[0].Word())
			}
		}
	})
}

// filter checks a condition, and reports whether it is free of errors.
func (c *checker) filter(env *eval.Env, e *model.Expr, what string) bool {
	before := c.diags.Errors()
	env.Condition(e, what)
	if c.diags.Errors() > before {
		c.failed[e] = true
	}
	return !c.failed[e]
}

// text checks a keyname whose value is a string, or a function that gives one.
func (c *checker) text(env *eval.Env, e *model.Expr, subject eval.Subject) *Setting {
	if e == nil {
		return nil
	}
	return c.setting(env, e, types.Primitive("string"), subject)
}
