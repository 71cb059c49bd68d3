package dialect

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/value"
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
		d.diags.Add(diag.WrongShape, name.Span, "%q must be written out; it cannot come from a function", f.key.Text)
	default:
		d.wrongShape(field{f.key, f.value, &model.Header{}}, "a name")
	}
	return name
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
