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
