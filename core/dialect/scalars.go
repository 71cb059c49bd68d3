package dialect

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/value"
)

// This file reads the keynames whose values are single words and numbers.

// text reads a string that nothing else depends on.
func (d *decoder) text(f field) string {
	if f.value.Kind == syntax.Null && d.version&v1 != 0 {
		d.reportEmpty(f)
	} else if f.value.Kind != syntax.String {
		offerQuotes(d.wrongShape(field{f.key, f.value, &model.Header{}}, "a string"), f.value)
	}
	return f.value.Text
}

// name reads a string that refers to something.
func (d *decoder) name(f field) model.Name {
	name := model.Name{Span: f.value.Span}
	switch {
	case f.value.Kind == syntax.String && f.value.Text == "":
		d.diags.Add(diag.WrongShape, name.Span, "%q must not be an empty string", f.key.Text)
	case f.value.Kind == syntax.String, f.value.IsScalar() && d.version&v1 != 0:
		name.Text = f.value.Text
	case d.isCall(f.value):
		d.notFromFunction(f)
	default:
		d.wrongShape(field{f.key, f.value, &model.Header{}}, "a name")
	}
	return name
}

func (d *decoder) notFromFunction(f field) {
	d.diags.Add(diag.WrongShape, f.value.Span, "%q must be written out; it cannot come from a function", f.key.Text)
}

// names reads a list of names. It is not nil if the list is there but empty.
func (d *decoder) names(f field) []model.Name {
	names := lowerAll(d.items(f), d.name)
	if names == nil && f.value.Kind == syntax.Seq {
		return []model.Name{}
	}
	return names
}

func (d *decoder) boolean(f field) bool {
	d.expectWords(f.value, slices.Values(booleans))
	meant, readable := value.MeantBool(f.value.Text)
	switch {
	case f.value.Kind == syntax.Bool && (d.dialect.YAML11Values || f.value.Text == meant.Text()):
	case d.isCall(f.value):
		f.owner.Partial = true
		d.notFromFunction(f)
	case !readable:
		d.wrongShape(f, "true or false")
	case f.value.Kind == syntax.Bool || d.dialect.YAML11Values:
		d.diags.Add(diag.LooseValue, f.value.Span, "%q must be true or false, not %s", f.key.Text, f.value.Span.Text()).OfferText(meant.Text())
	default:
		d.wrongShape(f, "true or false").OfferText(meant.Text())
	}
	return meant.Bool()
}

// count reads an integer that is not negative, or UNBOUNDED.
func (d *decoder) count(f field) (int64, bool) {
	if f.value.Kind == syntax.String && f.value.Text == "UNBOUNDED" {
		return model.Unbounded, true
	}
	v := value.FromSyntax(f.value)
	if v.Kind() == value.IntKind && v.Int() >= 0 {
		return v.Int(), true
	}
	if v.IsKnown() {
		d.diags.Add(diag.WrongShape, f.value.Span, "%q takes whole numbers from 0 up, not %s", f.key.Text, v)
	}
	return 0, false
}

func (d *decoder) countRange(f field) model.Range {
	anything := model.Range{Max: model.Unbounded}
	if f.value.Kind != syntax.Seq || f.value.Len() != 2 {
		d.wrongShape(f, "a list of a lower and an upper bound")
		return anything
	}
	low, lowOK := d.count(f.with(&f.value.Items[0]))
	high, highOK := d.count(f.with(&f.value.Items[1]))
	if !lowOK || !highOK {
		f.owner.Partial = true
		return anything
	}
	if low > high || low == model.Unbounded {
		f.owner.Partial = true
		d.diags.Add(diag.InvalidDefinition, f.value.Span, "the lower bound of %q must be a number that is no greater than the upper", f.key.Text)
		return anything
	}
	return model.Range{Min: low, Max: high, Span: f.value.Span}
}

// oneOf reads a word from a fixed set. The name is broken if it is not in it.
func (d *decoder) oneOf(f field, what string, words []string) model.Name {
	d.expectWords(f.value, slices.Values(words))
	name := d.name(f)
	if name.Text != "" && !slices.Contains(words, name.Text) {
		d.diags.Add(diag.UnknownName, name.Span, "%q is not a %s; there are %s", name.Text, what, diag.Join(words, "and")).Suggest(name.Text, slices.Values(words))
		name.Text = ""
	}
	return name
}
