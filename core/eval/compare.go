package eval

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// This file holds the logic and comparison functions (§10.2.2).

// logic is $and and $or. It stops at the first argument that decides it, so one may guard the next.
func (env *Env) logic(e *model.Expr) value.Value {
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

// Like reads v as being of the same type as other, if it is a literal that YAML has no notation
// for: a scalar, version, timestamp or bytes. Any other v is given back as it is.
func Like(v, other value.Value) (value.Value, error) {
	units := other.Units()
	if units == nil {
		units = types.Of(other).Units()
	}
	read, err := v, error(nil)
	switch kind := other.Expected(); {
	case kind == value.ScalarKind && units != nil && v.IsNumber(): // as in the standard's own examples
		read = units.Of(v.Float(), value.Value{})
	case kind == value.VersionKind && v.IsNumber():
		read, err = value.Version(versionText(v))
	case kind == value.ListKind && v.Kind() == value.ListKind && other.Len() > 0:
		items := slices.Clone(v.Items())
		for i := range items {
			if item, err := Like(items[i], other.At(0)); err == nil {
				items[i] = item
			}
		}
		read = value.List(items...)
	case v.Kind() == value.StringKind && value.BytesKind <= kind && kind <= value.ScalarKind && (units != nil || kind != value.ScalarKind):
		if units != nil && units.Integer { // a bound need not be whole
			fractional := *units
			fractional.Integer, units = false, &fractional
		}
		read, err = parseString(v.Str(), kind, units, true)
	}
	return read.SecretIf(v.IsSecret()), err
}

// unify makes two values comparable, and reports false if they are not of one type.
func (c *call) unify(a, b *value.Value) bool {
	if kind := a.Kind(); kind == b.Kind() && value.BoolKind <= kind && kind <= value.StringKind {
		return true
	}
	first, err := Like(*a, *b)
	second, secondErr := Like(*b, *a)
	if err != nil || secondErr != nil {
		text, other := *a, *b
		if err == nil {
			text, other, err = *b, *a, secondErr
		}
		c.failed = true
		report := c.Diags.Add(diag.TypeMismatch, c.placeOf(text).Span(), "%s compares %s with %s, but %v", c.e.Spelled, text, other.Expected(), err)
		if fix := respelt(text, types.Of(other)); fix != "" && c.placeOf(text).Word() == text.Str() {
			report.OfferText(fix)
		}
		return false
	}
	*a, *b = first, second
	x, y := a.Expected(), b.Expected()
	number := func(kind value.Kind) bool { return kind == value.IntKind || kind == value.FloatKind }
	spelt := func(text, kind value.Kind) bool {
		return text == value.StringKind && value.BytesKind <= kind && kind <= value.ScalarKind
	}
	switch {
	case a.Kind() == value.ScalarKind && b.Kind() == value.ScalarKind && !a.Units().Measures(b.Units()):
	case x == y, number(x) && number(y), x == value.UnknownKind, y == value.UnknownKind, x == value.NullKind, y == value.NullKind, spelt(x, y), spelt(y, x):
		return true
	case x == value.BoolKind && b.Kind() == value.StringKind && isYAML11Bool(b.Str()):
		if *b, _ = value.MeantBool(b.Str()); !c.e.Legacy {
			c.Diags.Add(diag.TypeMismatch, c.placeOf(second).Span(), "%s cannot compare a boolean with %s", c.e.Spelled, second).OfferText(b.Text())
		}
		return true
	case c.e.Legacy && x == value.StringKind && b.Kind() >= value.BoolKind && b.Kind() < value.StringKind:
		c.Diags.Add(diag.LooseValue, c.e.Args[c.literalSide()].Span(), "%s is compared with a string, so it must be in quotes", *b)
		*b = value.String(b.Str())
		return true
	}
	c.failed = true
	at := c.placeOf(*b)
	report := c.Diags.Add(diag.TypeMismatch, at.Span(), "%s cannot compare %s with %s", c.e.Spelled, *a, *b)
	if x == value.StringKind && b.Kind() >= value.BoolKind && b.Kind() < value.StringKind && at.Span().Text() == b.Str() {
		report.OfferText(`"` + b.Str() + `"`)
	}
	return false
}

func isYAML11Bool(word string) bool {
	return slices.Contains([]string{"yes", "no", "on", "off"}, strings.ToLower(word))
}

// placeOf finds the argument, or the item of one, in which a value of a comparison was written.
func (c *call) placeOf(v value.Value) *model.Expr {
	side := c.e.Args[c.literalSide()]
	for _, item := range side.Elements() {
		if item.Kind == model.Literal && value.Equal(item.Value, v) {
			return item
		}
	}
	return side
}

// literalSide picks the argument to blame for a mismatch: the one that was written out.
func (c *call) literalSide() int {
	if c.e.Args[0].Kind == model.Literal && c.e.Args[1].Kind != model.Literal {
		return 0
	}
	return 1
}

// order compares two values, and reports false if that is not possible yet, or at all.
func (c *call) order(a, b value.Value) (int, bool) {
	if !c.unify(&a, &b) {
		return 0, false
	}
	return value.Compare(a, b)
}

// likeSubject gives a literal that is compared with a complex $value, or with its entries, the same defaults and types.
func (c *call) likeSubject(record *types.Schema, listed bool) {
	if subject := c.e.Args[0]; subject.Func == "value" && len(subject.Args) == 0 && record.Fields() != nil {
		if listed {
			record = types.ListOf(record)
		}
		if converted, problems := c.Convert(c.args[1], record, Computed); problems == nil {
			c.args[1] = converted
		}
	}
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
