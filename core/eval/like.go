package eval

import (
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// This file gives a literal the type of the value that it is compared with.

// Like reads v as being of the same type as other, if it is a literal that YAML has no notation
// for: a scalar, version, timestamp or bytes, also inside a list or map. Any other v is given back as it is.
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
			items[i] = likeOrSame(items[i], other.At(min(i, other.Len()-1)))
		}
		read = value.List(items...)
	case kind == value.MapKind && v.Kind() == value.MapKind && other.Len() > 0:
		entries := make([]value.Entry, 0, v.Len())
		for key, item := range v.Entries() {
			entries = append(entries, value.Entry{Key: key, Value: likeOrSame(item, other.Get(key))})
		}
		read = value.Map(entries...)
	case v.Kind() == value.StringKind && value.BytesKind <= kind && kind <= value.ScalarKind && (units != nil || kind != value.ScalarKind):
		if units != nil && units.Integer { // a bound need not be whole
			fractional := *units
			fractional.Integer, units = false, &fractional
		}
		read, err = parseString(v.Str(), kind, units, true)
	}
	return read.SecretIf(v.IsSecret()), err
}

func likeOrSame(v, other value.Value) value.Value {
	if read, err := Like(v, other); err == nil {
		return read
	}
	return v
}

// mayAgree reports whether two values that are not known yet can turn out to be of one type.
func mayAgree(a, b value.Value) bool {
	return a.Kind() != value.UnknownKind || b.Kind() != value.UnknownKind || Assignable(a, types.Of(b)) || Assignable(b, types.Of(a))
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
	case x == y && !mayAgree(*a, *b):
		c.reject(1, diag.TypeMismatch, "%s cannot compare a value of type %s with one of type %s", c.e.Spelled, types.Of(*a), types.Of(*b))
		return false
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
