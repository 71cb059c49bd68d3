package dialect

import (
	"iter"
	"strconv"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
)

type node = syntax.Node

type decoder struct {
	file    *source.File
	dialect *model.Dialect
	version versions
	diags   diag.Collector

	reads, outputReads []*model.Expr
	scriptlets         []string // functions and constraints that the file defines for Puccini

	watched  *node // for Expected
	expected Expectation
}

// A field is an entry of a map, under a keyname or a name that the user chose.
type field struct {
	key, value *node
	owner      *model.Header // becomes Partial if the field cannot be read
}

func (f field) name() model.Name { return model.Name{Text: f.key.Text, Span: f.key.Span} }
func (f field) header() model.Header {
	return model.Header{Name: f.name(), Syntax: f.value}
}

// with gives the field with a part of its value in place of the whole.
func (f field) with(part *node) field { return field{f.key, part, f.owner} }

func (d *decoder) start() source.Span { return source.Span{File: d.file} }

// is reports whether a field has the wanted kind of value, and says so if it has not.
func (d *decoder) is(f field, kind syntax.Kind) bool {
	if f.value.Kind == kind {
		f.owner.Partial = f.owner.Partial || f.value.Partial
		return true
	}
	emptyOtherwise := f.value.Kind >= syntax.Seq && f.value.Len() == 0 && !f.value.Partial && d.version&v1 != 0
	if kind >= syntax.Seq && (f.value.Kind == syntax.Null || emptyOtherwise) {
		d.reportEmpty(f)
		return false
	}
	d.wrongShape(f, kind.String())
	return false
}

func (d *decoder) wrongShape(f field, want string) *diag.Diagnostic {
	f.owner.Partial = true
	switch f.value.Kind {
	case syntax.Invalid:
		return &diag.Diagnostic{}
	case syntax.Null:
		return d.diags.Add(diag.WrongShape, f.key.Span, "%q must be %s, but it is empty", f.key.Text, want)
	}
	report := d.diags.Add(diag.WrongShape, f.value.Span, "%q must be %s, not %s", f.key.Text, want, f.value.Kind)
	if key, _, found := strings.Cut(f.value.Text, ":"); found && want == syntax.Map.String() && !strings.Contains(key, " ") {
		report.Message += "; a space must follow the colon after " + strconv.Quote(key)
	}
	return report
}

// fields yields the entries of a construct by their TOSCA 2.0 keynames. It fills in the header,
// and reports unknown and missing keynames.
func (d *decoder) fields(h *model.Header, s *shape) iter.Seq2[string, field] {
	return func(yield func(string, field) bool) { d.eachField(h, s, nil, yield) }
}

// eachField is fields, with stray called for an entry under no keyname, if stray is set.
func (d *decoder) eachField(h *model.Header, s *shape, stray func(field), yield func(string, field) bool) {
	whole := field{&node{Text: h.Name.Text, Span: h.Name.Span}, h.Syntax, h}
	if !d.is(whole, syntax.Map) && h.Partial {
		return
	}
	d.expectKeys(h.Syntax, s)
	var seen uint64
	for key, item := range h.Syntax.Entries() {
		f := field{key, item, h}
		k := s.find(key.Text)
		if k == nil && stray != nil && d.meant(f, s) == nil {
			stray(f)
			continue
		}
		if k = d.admit(f, s, k); k == nil {
			continue
		}
		name := k.canonical()
		seen |= s.bit(name)
		switch name {
		case "description":
			h.Description = d.text(f)
		case "metadata":
			h.Metadata = d.metadata(f)
		default:
			if !yield(name, f) {
				return
			}
		}
	}
	for i, k := range s.keynames {
		if k.mandatory && seen&(1<<i) == 0 {
			d.missing(h, s, k.name)
		}
	}
}

func (s *shape) bit(name string) uint64 {
	for i := range s.keynames {
		if s.keynames[i].name == name {
			return 1 << i
		}
	}
	return 0
}

func (d *decoder) missing(h *model.Header, s *shape, keyname string) {
	if !h.Partial {
		d.diags.Add(diag.MissingKeyname, h.Name.Span, "%s needs %q", subject(h, s), keyname)
	}
}

func subject(h *model.Header, s *shape) string {
	if h.Name.Text == "" || strings.HasSuffix(h.Name.Text, strings.ReplaceAll(s.what, " ", "_")) {
		return "this " + s.what
	}
	return s.what + " " + strconv.Quote(h.Name.Text)
}

// meant gives the keyname that an unknown one is a slip for, unless the map has that already.
func (d *decoder) meant(f field, s *shape) *keyname {
	if near := diag.Nearest(f.key.Text, s.names(d.version)); f.owner.Syntax.Get(near) == nil {
		return s.find(near)
	}
	return nil
}

// admit reports a keyname that is unknown or of another version. It gives the keyname to read the
// entry as, so that a misspelling causes no further errors, or nil.
func (d *decoder) admit(f field, s *shape, k *keyname) *keyname {
	if d.watches(f.key) {
		d.expectKey(s)
	}
	switch {
	case k == nil:
		d.diags.Add(diag.UnknownKeyname, f.key.Span, "%s has no keyname %q", subject(f.owner, s), f.key.Span.Text()).
			Suggest(f.key.Text, s.names(d.version))
		return d.meant(f, s)
	case k.in&d.version != 0:
		return k
	}
	code := diag.ForeignSyntax
	if k.in == v20 {
		code = diag.UnknownKeyname
	}
	report := d.diags.Add(code, f.key.Span, "%q is not a keyname of %s in TOSCA %s", k.name, diag.A(s.what), d.dialect.Number)
	if other := s.counterpart(k, d.version); other != "" {
		report.Message += "; here it is " + strconv.Quote(other)
		report.OfferText(other)
	} else if k.in != proposed {
		report.Message += ", but of another version"
	}
	return k
}

func (d *decoder) metadata(f field) *node {
	if !d.is(field{f.key, f.value, &model.Header{}}, syntax.Map) {
		return nil
	}
	for key, item := range f.value.Entries() {
		if d.version&v1 != 0 && item.Kind != syntax.String && item.Kind != syntax.Invalid {
			offerQuotes(d.diags.Add(diag.MetadataNotString, item.Span, "metadata %q must be a string in TOSCA %s, not %s", key.Text, d.dialect.Number, item.Kind), item)
		}
	}
	return f.value
}
