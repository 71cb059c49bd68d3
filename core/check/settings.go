package check

import (
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// A Setting is the checked value of a property, an attribute or the like.
type Setting struct {
	Expr *model.Expr
	// Final says that Value is all there is to know: it is constant, or a mistake has made it unknown.
	// Otherwise each representation must evaluate Expr.
	Final bool
	Value value.Value
}

// A Flow is a value that is computed by functions, with where it goes.
type Flow struct {
	Expr    *model.Expr
	Schema  *types.Schema
	Subject eval.Subject
}

// setting checks an expression against a schema.
func (c *checker) setting(env *eval.Env, e *model.Expr, s *types.Schema, subject eval.Subject) *Setting {
	if e.Kind != model.Literal {
		c.Flows = append(c.Flows, Flow{e, s, subject})
	}
	if e.Kind != model.Call {
		c.noteSecrets(e.Syntax, s)
	}
	before := c.diags.Errors()
	v, problems := env.Convert(env.Eval(e), s, env.ModeOf(e))
	broken, pending := env.Verify(v, s)
	if problems = append(problems, broken...); problems != nil {
		env.Report(problems, e, subject)
	}
	if c.diags.Errors() > before {
		c.failed[e] = true
		return &Setting{Expr: e, Final: true, Value: s.Unknown()}
	}
	return &Setting{Expr: e, Final: v.IsKnown() && !pending, Value: v}
}

// noteSecrets finds the parts of a written value that its schema makes secret.
func (c *checker) noteSecrets(n *syntax.Node, s *types.Schema) {
	switch {
	case s == nil || n == nil:
	case s.Secret():
		c.secrets = append(c.secrets, n.Span)
	case !n.Alias:
		for item := range n.Elements() {
			c.noteSecrets(item, s.Entry())
		}
		for key, item := range n.Entries() {
			if fields := s.Fields(); fields != nil && fields.Has(key.Text) {
				c.noteSecrets(item, fields.Get(key.Text).Schema)
			} else {
				c.noteSecrets(item, s.Entry())
			}
		}
	}
}

// Default gives the Setting that a definition supplies, or nil. It is nil for parameters of operations.
func (d *Design) Default(p *types.Property) *Setting { return d.defaults[p] }

// Failed reports whether a mistake has been reported in an expression.
func (d *Design) Failed(e *model.Expr) bool { return d.failed[e] }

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

// count checks the count of a node template or a requirement assignment.
func (c *checker) count(env *eval.Env, e *model.Expr, owner string) *Setting {
	subject := eval.Subject{What: "the count", Owner: owner}
	setting := c.setting(env, e, types.Primitive("integer"), subject)
	if setting.Value.Int() < 0 {
		env.Report([]eval.Problem{eval.Negative}, e, subject)
		setting.Value = value.Unknown(value.IntKind)
	}
	return setting
}
