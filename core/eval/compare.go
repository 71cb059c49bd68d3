package eval

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/value"
)

// This file holds the logic and comparison functions (§10.2.2).

// logic is $and and $or. It stops at the first argument that decides it, so one may guard the next.
func (env *Env) logic(e *model.Expr) value.Value {
	if len(e.Args) == 1 {
		env.Diags.Add(diag.LooseDefinition, e.NameSpan(), "%s takes at least 2 arguments", e.Spelled)
	}
	deciding := e.Func == "or"
	result, secret := value.Bool(!deciding), false
	var open []value.Value
	for _, arg := range e.Args {
		v := env.Condition(arg, "an argument of "+e.Spelled)
		secret = secret || v.HasSecret()
		switch {
		case !v.IsKnown():
			result, open = unknownBool(), append(open, v)
		case v.IsAbsent() && result.IsKnown():
			result = v
		case !v.IsAbsent() && v.Bool() == deciding:
			return v.SecretIf(secret)
		}
	}
	return result.From(e.Func, open...).SecretIf(secret)
}

func not(c *call) value.Value {
	if c.want(0, value.BoolKind); c.pending() {
		return unknownBool()
	}
	return value.Bool(!c.args[0].Bool())
}

func xor(c *call) value.Value {
	c.want(0, value.BoolKind)
	if c.want(1, value.BoolKind); c.pending() {
		return unknownBool()
	}
	return value.Bool(c.args[0].Bool() != c.args[1].Bool())
}

// order compares two values, and reports false if that is not possible yet, or at all.
func (c *call) order(a, b value.Value) (int, bool) {
	if !c.unify(&a, &b) {
		return 0, false
	}
	return value.Compare(a, b)
}

func equal(c *call) value.Value {
	c.likeSubject(c.subjectSchema, false)
	if c.unify(&c.args[0], &c.args[1]); c.pending() {
		return unknownBool()
	}
	return value.Bool(value.Equal(c.args[0], c.args[1]))
}

var orderedKinds = []value.Kind{value.IntKind, value.FloatKind, value.StringKind, value.TimestampKind, value.VersionKind, value.ScalarKind}

func compare(c *call) value.Value {
	if !c.want(0, orderedKinds...) || !c.want(1, orderedKinds...) {
		return unknownBool()
	}
	order, comparable := c.order(c.args[0], c.args[1])
	if c.pending() {
		return unknownBool()
	}
	return value.Bool(comparable && Holds(c.name, order))
}

// Holds reports whether a comparison function is true of two values that Compare puts in this order.
func Holds(function string, order int) bool {
	switch {
	case order == 0:
		return strings.HasSuffix(function, "equal")
	case order < 0:
		return strings.HasPrefix(function, "less")
	}
	return strings.HasPrefix(function, "greater")
}

func validValues(c *call) value.Value {
	if !c.want(1, value.ListKind) {
		return unknownBool()
	}
	if c.likeSubject(c.subjectSchema, true); c.isListed() {
		return value.Bool(true)
	}
	found := false
	for _, allowed := range c.args[1].Items() {
		subject := c.args[0]
		if !c.unify(&subject, &allowed) {
			break
		}
		found = found || value.Equal(subject, allowed)
	}
	if !found && c.pending() {
		return unknownBool()
	}
	return value.Bool(found)
}

// isListed finds a value in a long list of literals at once. If it does not, the list is gone through.
func (c *call) isListed() bool {
	const scannable = 16
	list := c.e.Args[1]
	if list.Kind != model.Literal || list.Value.Len() <= scannable || !c.args[0].IsKnown() {
		return false
	}
	if c.sets[list] == nil {
		c.sets[list] = setOf(list.Value.Items())
	}
	return c.sets[list].has(c.args[0])
}

func matches(c *call) value.Value {
	c.want(0, value.StringKind)
	if !c.want(1, value.StringKind) || !c.args[1].IsKnown() {
		return unknownBool()
	}
	pattern := c.pattern()
	if pattern == nil || c.pending() {
		return unknownBool()
	}
	return value.Bool(pattern.MatchString(c.args[0].Str()))
}

// pattern compiles the second argument. Go's expressions take linear time, and so lack look-around and back-references.
func (c *call) pattern() *regexp.Regexp {
	text := c.args[1].Str()
	if compiled := c.patterns[text]; compiled != nil {
		return compiled
	}
	compiled, err := regexp.Compile(text)
	if err == nil {
		c.patterns[text] = compiled
		return compiled
	}
	problem, _ := errors.AsType[*syntax.Error](err)
	switch {
	case c.args[1].IsSecret():
		c.reject(1, diag.InvalidCall, "the secret pattern is not a regular expression")
	case problem.Code == syntax.ErrInvalidPerlOp, problem.Code == syntax.ErrInvalidEscape, problem.Code == syntax.ErrInvalidRepeatSize,
		problem.Code == syntax.ErrInvalidNamedCapture:
		c.Diags.Add(diag.NotChecked, c.e.Args[1].Span(), "values are not held to this pattern, as RE2 syntax has no %s", problem.Expr)
	default:
		c.reject(1, diag.InvalidCall, "this is not a regular expression: %s in %s", problem.Code, problem.Expr)
	}
	return nil
}
