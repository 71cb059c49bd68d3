package types

import (
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/value"
)

// completeScalar applies the rules of §9.1.2.2. A type that breaks one accepts any value, so that
// the mistake is reported once.
func (u *Universe) completeScalar(t *Type) {
	if t.Decl.Scalar == nil && t.data.units != nil {
		return
	}
	fail := func(span source.Span, format string, args ...any) {
		if t.data.kind == value.ScalarKind && !t.Decl.Partial {
			u.diags.Add(diag.InvalidDefinition, span, "scalar type %q "+format, append([]any{t.Name}, args...)...)
		}
		t.data.kind, t.data.units = value.UnknownKind, nil
	}
	if t.Decl.Scalar != nil {
		u.mergeScalar(t, fail)
	}
	s := &t.data.scalar
	units := &value.Units{Integer: t.data.number.ValueKind() == value.IntKind}
	prefixes := s.Prefixes
	if prefixes == nil {
		prefixes = []model.Multiplier{{Value: value.Int(1)}}
	}
	if len(s.Units)*len(prefixes) > maxUnits {
		u.diags.Add(diag.LimitExceeded, t.Span(), "scalar type %q has more than the limit of %d units", t.Name, maxUnits)
		return
	}
	var ones []string
	for _, unit := range s.Units {
		for _, prefix := range prefixes {
			name, multiplier := prefix.Name.Text+unit.Name.Text, prefix.Value.Float()*unit.Value.Float()
			units.Names, units.Multipliers = append(units.Names, name), append(units.Multipliers, multiplier)
			if multiplier == 1 && unit.Value.Float() == 1 {
				ones = append(ones, name)
			}
		}
	}
	for _, m := range slices.Concat(s.Units, s.Prefixes) {
		if units.Integer && m.Value.Kind() != value.IntKind && m.Value.Float() != float64(int64(m.Value.Float())) {
			fail(m.Name.Span, "holds integers, so the multiplier of %q must be one too", m.Name.Text)
		}
		if strings.ContainsAny(m.Name.Text, " \t") {
			fail(m.Name.Span, "cannot have white space in the unit %q", m.Name.Text)
		}
	}
	switch canonical := s.Canonical; {
	case len(s.Units) == 0:
		fail(t.Span(), "needs \"units\"")
	case len(ones) == 0:
		fail(s.Span, "needs a unit whose multiplier is 1, and if it has prefixes, a prefix whose multiplier is 1")
	case canonical.Text != "" && !slices.Contains(ones, canonical.Text):
		fail(canonical.Span, "must have %s as its canonical unit, as only there is the multiplier 1", diag.Join(ones, "or"))
	case canonical.Text == "" && len(ones) > 1 && t.Parent.data.units == nil:
		fail(s.Span, "needs a \"canonical_unit\", as the multiplier of each of %s is 1", diag.Join(ones, "and"))
	case t.data.kind == value.ScalarKind:
		if units.Canonical = canonical.Text; canonical.Text == "" {
			units.Canonical = ones[0]
		}
		t.data.units = units
	}
}

const maxUnits = 2000

func (u *Universe) mergeScalar(t *Type, fail func(source.Span, string, ...any)) {
	s, own, inherited := &t.data.scalar, t.Decl.Scalar, t.data.units
	s.Span = own.Span
	if own.DataType.Given() {
		number := u.Schema(nil, &model.Schema{Type: own.DataType}, t.Decl.Name)
		if number.Type != nil {
			u.completeData(number.Type)
		}
		switch kind := number.ValueKind(); {
		case kind == value.UnknownKind:
			t.data.kind, t.data.units = value.UnknownKind, nil
		case kind != value.IntKind && kind != value.FloatKind:
			fail(own.DataType.Span, "must hold an integer or a float, not %s", own.DataType.Text)
		case inherited != nil && !sameNumber(number, t.data.number):
			fail(own.DataType.Span, "cannot change the data_type that it inherits")
		}
		t.data.number = number
	}
	if own.Canonical.Given() {
		if inherited != nil && inherited.Canonical != own.Canonical.Text {
			fail(own.Canonical.Span, "cannot change the canonical unit that it inherits, %s", inherited.Canonical)
		}
		s.Canonical = own.Canonical
	}
	s.Units, s.Prefixes = addMultipliers(s.Units, own.Units, fail), addMultipliers(s.Prefixes, own.Prefixes, fail)
}

func sameNumber(own, inherited *Schema) bool {
	if inherited == nil {
		inherited = Primitive("float")
	}
	return own.Type.Same(inherited.Type)
}

func addMultipliers(inherited, own []model.Multiplier, fail func(source.Span, string, ...any)) []model.Multiplier {
	all := slices.Clip(inherited)
	for _, m := range own {
		i := slices.IndexFunc(inherited, func(old model.Multiplier) bool { return old.Name.Text == m.Name.Text })
		if i < 0 {
			all = append(all, m)
		} else if !value.Equal(inherited[i].Value, m.Value) {
			fail(m.Name.Span, "cannot change the multiplier that it inherits for %q", m.Name.Text)
		}
	}
	return all
}

// ScalarWithUnit finds a scalar type that can read text, among those that the file at a place sees. It gives nil if there is none.
func (u *Universe) ScalarWithUnit(text string, at source.Span) *Schema {
	_, unit := value.SplitScalar(text)
	for name := range u.Names(model.DataKind, model.Name{Span: at}) {
		if t := u.find(model.DataKind, model.Name{Text: name, Span: at}); t != nil && t.data.units != nil {
			if _, found := t.data.units.Multiplier(unit); found {
				return &t.Schema
			}
		}
	}
	return nil
}
