package eval

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

type verifier struct {
	findings
	env     Env
	scratch diag.Collector
	pending bool
}

// Verify holds a converted value, and each of its parts, to the validation clauses of its schema.
// It also reports whether some clause cannot be decided yet.
func (env *Env) Verify(v value.Value, s *types.Schema) (problems []Problem, pending bool) {
	if s == nil || v.Kind() == value.UnknownKind || v.Len() == 0 && len(s.Rules()) == 0 && v.Kind() != value.ScalarKind {
		return nil, false
	}
	c := verifier{env: *env}
	c.env.Diags = &c.scratch
	c.verify(v, s)
	return c.problems, c.pending
}

func (c *verifier) verify(v value.Value, s *types.Schema) {
	if s == nil || v.IsAbsent() || v.Kind() == value.UnknownKind {
		return
	}
	before := len(c.problems)
	switch v.Kind() {
	case value.ScalarKind:
		if s.Units() != nil && s.Number().ValueKind() == value.IntKind {
			c.verify(value.Int(int64(v.Float())).SecretIf(v.IsSecret()), s.Number())
		} else if s.Units() != nil {
			c.verify(value.Float(v.Float()).SecretIf(v.IsSecret()), s.Number())
		}
	case value.ListKind:
		for i, item := range v.Items() {
			c.at(value.Int(int64(i)), item, s.Entry())
		}
	case value.MapKind:
		c.entries(v, s)
	}
	for _, rule := range s.Rules() {
		if len(c.problems) == before && !c.env.badRules[rule] {
			c.env.subjectSchema = s
			c.rule(rule, v)
		}
	}
}

func (c *verifier) at(step, v value.Value, s *types.Schema) {
	c.path = append(c.path, step)
	c.verify(v, s)
	c.path = c.path[:len(c.path)-1]
}

func (c *verifier) entries(v value.Value, s *types.Schema) {
	for key, item := range v.Entries() {
		step := value.String(key)
		if s.Fields() != nil {
			if field := s.Fields().Get(key); field != nil {
				c.at(step, item, field.Schema)
			}
			continue
		}
		step = step.SecretIf(v.IsSecret())
		before := len(c.problems)
		if s.Key().ValueKind() == value.StringKind {
			c.at(step, step, s.Key())
		}
		for i := before; i < len(c.problems); i++ {
			c.problems[i].AtKey, c.problems[i].Text = true, "has a key that "+c.problems[i].Text
		}
		c.at(step, item, s.Entry())
	}
}

// rule applies one clause. Of a conjunction, the term that fails is the one to name.
func (c *verifier) rule(rule *model.Expr, v value.Value) {
	c.env.subject = &v
	for _, term := range Conjuncts(rule) {
		errors := c.scratch.Errors()
		switch result := c.env.Eval(term); {
		case c.scratch.Errors() > errors:
			c.add(diag.ValidationFailed, term.Span(), "cannot be held to its validation clause: %s", c.scratch.List()[0].Message)
			c.scratch = diag.Collector{}
			return
		case !result.IsKnown():
			c.pending = true
		case result.Kind() == value.BoolKind && !result.Bool():
			c.explain(term, v)
			return
		}
	}
}

// Conjuncts gives the terms that must all hold for a condition to hold.
func Conjuncts(e *model.Expr) []*model.Expr {
	isAnd := func(e *model.Expr) bool { return e.Kind == model.Call && e.Func == "and" }
	if !isAnd(e) {
		return []*model.Expr{e}
	}
	if !slices.ContainsFunc(e.Args, isAnd) {
		return slices.Clip(e.Args)
	}
	var terms []*model.Expr
	for _, arg := range e.Args {
		terms = append(terms, Conjuncts(arg)...)
	}
	return terms
}

// explain reports a term that is false, in plain words where it has one of the usual forms.
func (c *verifier) explain(term *model.Expr, v value.Value) {
	b, ok := boundOf(term)
	if !ok {
		c.add(diag.ValidationFailed, term.Span(), "does not meet its validation clause%s", butIs(v))
		return
	}
	part := c.env.Eval(b.subject)
	problem := c.add(diag.ValidationFailed, term.Span(), "must %s%s", b.words(c.env.Eval(b.limit), part.Kind()), butIs(part))
	for _, step := range b.subject.Args {
		problem.Path = append(problem.Path, c.env.Eval(step))
	}
	if b.function == "valid_values" && part.Kind() == value.StringKind && !part.IsSecret() && b.limit.Kind == model.Literal {
		if problem.Fix = diag.Nearest(part.Str(), texts(b.limit.Value)); problem.Fix != "" {
			problem.Text += "; did you mean " + value.String(problem.Fix).String() + "?"
		}
	}
}

func butIs(v value.Value) string {
	if v.HasSecret() || v.Kind() >= value.ListKind || v.IsAbsent() {
		return ""
	}
	return ", but is " + v.String()
}

// Breaks gives the first of some clauses that a literal of a schema breaks, or nil.
func (env *Env) Breaks(v value.Value, s *types.Schema, rules []*model.Expr) *Problem {
	c := verifier{env: *env}
	c.env.Diags = &c.scratch
	v, _ = c.env.Convert(v, s, Legacy)
	for _, rule := range rules {
		if c.rule(rule, v); c.problems != nil {
			return &c.problems[0]
		}
	}
	return nil
}

// Test evaluates a validation clause for a value.
func (env Env) Test(rule *model.Expr, v value.Value) value.Value {
	env.subject = &v
	return env.Eval(rule)
}

// CheckRule type-checks a validation clause for the values of a schema.
func (env Env) CheckRule(rule *model.Expr, s *types.Schema) {
	subject, before := s.Unknown(), env.Diags.Errors()
	env.subject = &subject
	env.Condition(rule, "a validation clause")
	if env.Diags.Errors() > before {
		env.badRules[rule] = true
	}
}
