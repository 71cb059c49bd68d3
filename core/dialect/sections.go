package dialect

import (
	"iter"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
)

// This file reads the sections that are maps or lists of definitions.

// named yields the entries of a section that maps names to definitions.
func (d *decoder) named(f field) iter.Seq[field] {
	return func(yield func(field) bool) {
		if d.is(f, syntax.Map) {
			d.eachEntry(f, yield)
		}
	}
}

func (d *decoder) eachEntry(f field, yield func(field) bool) bool {
	for key, item := range f.value.Entries() {
		if key.Text == "" || key.Kind != syntax.String && d.version == v20 {
			f.owner.Partial = true
			offerQuotes(d.diags.Add(diag.WrongShape, key.Span, "a name in %q must be a string that is not empty", f.key.Text), key)
		} else if !yield(field{key, item, f.owner}) {
			return false
		}
	}
	return true
}

// sequenced yields the entries of a section that is a list of maps with one key each.
func (d *decoder) sequenced(f field) iter.Seq[field] {
	return func(yield func(field) bool) {
		if !d.is(f, syntax.Seq) {
			return
		}
		for item := range f.value.Elements() {
			f.owner.Partial = f.owner.Partial || item.Partial || item.Kind != syntax.Map || item.Len() != 1
			switch {
			case item.Kind == syntax.Invalid:
			case item.Kind != syntax.Map || item.Len() == 0:
				d.diags.Add(diag.WrongShape, item.Span, "each item of %q must have the form \"name: …\"", f.key.Text)
			case item.Len() > 1:
				d.diags.Add(diag.WrongShape, item.Items[2].Span, "an item of %q has one name, but %q stands beside %q; indent it further, or start it with \"- \"",
					f.key.Text, item.Items[2].Text, item.Items[0].Text)
			case !d.eachEntry(f.with(item), yield):
				return
			}
		}
	}
}

// either yields the entries of a section that should be of one kind, but that real files also write as the other.
func (d *decoder) either(f field, want syntax.Kind) iter.Seq[field] {
	if kind := f.value.Kind; kind >= syntax.Seq && kind != want {
		offerOtherCollection(d.diags.Add(diag.WrongCollection, f.key.Span, "%q must be %s, not %s", f.key.Text, want, kind), f)
		want = kind
	}
	if want == syntax.Seq {
		return d.sequenced(f)
	}
	return d.named(f)
}

// unique leaves out, and reports, the entries of a list whose names came before.
func (d *decoder) unique(fields iter.Seq[field], what string) iter.Seq[field] {
	return func(yield func(field) bool) {
		first := map[string]source.Span{}
		for f := range fields {
			if span, found := first[f.key.Text]; found {
				d.diags.Add(diag.DuplicateName, f.key.Span, "%s %q is defined twice", what, f.key.Text).See(span, "the first is here")
				continue
			}
			if first[f.key.Text] = f.key.Span; !yield(f) {
				return
			}
		}
	}
}

// items yields the items of a list, each as a field under the list's keyname.
func (d *decoder) items(f field) iter.Seq[field] {
	return func(yield func(field) bool) {
		if !d.is(f, syntax.Seq) {
			return
		}
		for item := range f.value.Elements() {
			if !yield(f.with(item)) {
				return
			}
		}
	}
}

// item makes the header of something that has no name, such as an item of a list.
func (f field) item() model.Header {
	span := f.value.Span
	if f.value.Len() > 0 && !f.value.Alias {
		span = f.value.Items[0].Span
	}
	return model.Header{Name: model.Name{Span: span}, Syntax: f.value}
}

func lowerAll[T any](fields iter.Seq[field], lower func(field) T) []T {
	var all []T
	for f := range fields {
		all = append(all, lower(f))
	}
	return all
}
