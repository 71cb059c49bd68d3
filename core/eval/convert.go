package eval

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// A Mode says where a value comes from, which decides how strictly it is read.
type Mode uint8

// The modes, which can be combined.
const (
	Written  Mode = 0
	Computed Mode = 1 << iota // by a function, so it may be of a derived data type
	Legacy                    // in a 1.x file, whose processors have always converted between primitives
	Given                     // by a user as an input, where a string is taken as it was typed
)

// ModeOf gives the Mode for the value of an expression.
func (m *Machine) ModeOf(e *model.Expr) (mode Mode) {
	if e.Kind != model.Literal {
		mode = Computed
	}
	if m.Types.Program.UnitOf(e.Span()).File.Dialect.YAML11Values {
		mode |= Legacy
	}
	return mode
}

type converter struct {
	*Env
	findings
	mode   Mode
	filled map[*types.Property]value.Value // the defaults used so far; absent while one is being worked out
}

// Convert gives a value the form of its schema: it reads scalars, versions and the like from their
// strings, fills in defaults, and marks secrets. A part that does not fit becomes unknown.
func (env *Env) Convert(v value.Value, s *types.Schema, mode Mode) (value.Value, []Problem) {
	c := converter{Env: env, mode: mode}
	v = c.convert(v, s)
	return v, c.problems
}

// Conform is Convert, then Verify.
func (env *Env) Conform(v value.Value, s *types.Schema, mode Mode) (value.Value, []Problem) {
	v, problems := env.Convert(v, s, mode)
	broken, _ := env.Verify(v, s)
	return v, append(problems, broken...)
}

func (c *converter) convert(v value.Value, s *types.Schema) value.Value {
	if v = v.SecretIf(s.Secret()); v.IsAbsent() || s.ValueKind() == value.UnknownKind {
		return v
	}
	if v.Kind() == value.UnknownKind {
		c.unknown(v, s)
		return s.Unknown().As(v.Term()).SecretIf(v.HasSecret())
	}
	var converted value.Value
	switch kind := s.ValueKind(); {
	case v.Kind() == value.NullKind && kind != value.NullKind && c.mode&Legacy != 0:
		c.add(diag.LooseValue, s.Span, "is empty, so it counts as not given")
		return value.Value{}
	case kind != v.Kind() || kind < value.ListKind:
		converted = c.primitive(v, s)
	case s.IsRange():
		converted = c.bounds(v, s)
	case s.Fields() != nil:
		converted = c.record(v, s)
	default:
		converted = c.entries(v, s)
	}
	return converted.SecretIf(v.IsSecret() || s.Key().Secret())
}

func (c *converter) mismatch(v value.Value, s *types.Schema, why string) *Problem {
	want := s.ValueKind().String()
	if s.Fields() != nil || s.Units() != nil && why == "" {
		want += " (" + s.Type.Name + ")"
	}
	return c.add(diag.TypeMismatch, s.Span, "must be %s, not %s%s", want, v, why)
}

func (c *converter) primitive(v value.Value, s *types.Schema) value.Value {
	kind, from, legacy := s.ValueKind(), v.Kind(), c.mode&Legacy != 0
	switch {
	case from == value.BoolKind && kind == from && v.Str() != strings.ToLower(v.Str()) && c.mode == Written:
		c.add(diag.LooseValue, source.Span{}, "is a boolean, which TOSCA 2.0 spells in lower case").Fix = strings.ToLower(v.Str())
		return v
	case from == value.NullKind && kind == from && v.Str() != "null" && v.Str() != "" && c.mode == Written:
		c.add(diag.LooseValue, source.Span{}, "is nil, which TOSCA 2.0 spells null").Fix = "null"
		return v
	case from == value.IntKind && kind == from && legacy && len(v.Str()) > 1 && v.Str()[0] == '0' && v.Int() > 7 && !strings.ContainsAny(v.Str(), "xo"):
		c.add(diag.Doubtful, source.Span{}, "is read as the decimal %s, but tools that follow YAML 1.1 read it as octal", value.Int(v.Int()).SecretIf(v.IsSecret()))
		return v
	case from == value.FloatKind && kind == value.IntKind && syntax.KindOfPlain(v.Str()) == syntax.Int:
		c.add(diag.TypeMismatch, s.Span, "is too large for an integer, which has 64 bits")
	case from == kind && (kind != value.ScalarKind || v.Units() == s.Units()):
		return v
	case from == value.ScalarKind && kind == from && s.Units().Measures(v.Units()):
		return s.Units().Of(v.Float(), v)
	case from == value.IntKind && kind == value.FloatKind:
		return value.Float(v.Float())
	case kind == value.VersionKind && v.IsNumber() && (from == value.FloatKind || legacy):
		c.add(diag.UnquotedVersion, s.Span, "is a version, so it must be in quotes").Fix = `"` + versionText(v) + `"`
		return c.primitive(value.String(versionText(v)).SecretIf(v.IsSecret()), s)
	case from == value.StringKind && value.BytesKind <= kind && kind <= value.ScalarKind:
		read, err := parseString(v.Str(), kind, s.Units(), legacy)
		if err == nil {
			if kind == value.ScalarKind && c.mode == Written && !strings.Contains(v.Str(), " ") {
				c.add(diag.LooseValue, source.Span{}, "needs a space between its number and its unit").Fix = read.Text()
			}
			return read
		}
		c.mismatch(v, s, ": "+err.Error()).Fix = respelt(v, s)
	default:
		return c.loosely(v, s)
	}
	return s.Unknown()
}

// loosely handles a primitive of another kind than its schema's, which 1.x converts if it can.
func (c *converter) loosely(v value.Value, s *types.Schema) value.Value {
	var meant value.Value
	var fix string
	switch kind, text := s.ValueKind(), v.Reveal().Text(); {
	case kind == value.StringKind && slices.Contains(printable, v.Kind()):
		if v.Str() != "" {
			text = v.Str()
		}
		meant, fix = value.String(text), `"`+text+`"`
	case kind == value.BoolKind && v.Kind() <= value.StringKind:
		meant, _ = value.MeantBool(text)
	case v.Kind() == value.StringKind && value.FromPlain(text).IsNumber() && slices.Contains(numbers, kind):
		if number := value.FromPlain(text); number.Kind() == kind {
			meant = number
		} else if kind == value.FloatKind {
			meant = value.Float(number.Float())
		}
	}
	if c.mode&Given != 0 && meant.Kind() == value.StringKind {
		return meant
	}
	if fix == "" {
		fix = meant.Text()
	}
	why := ""
	if meant.Kind() == value.BoolKind {
		why = "; write true or false"
	}
	problem := c.mismatch(v, s, why)
	if problem.Fix = fix; v.IsSecret() {
		problem.Fix = ""
	}
	if meant.IsAbsent() || c.mode&Legacy == 0 {
		return s.Unknown()
	}
	problem.Code = diag.LooseValue
	return meant
}

// respelt gives the exact spelling of a scalar or timestamp that only 1.x would read, or "".
func respelt(v value.Value, s *types.Schema) string {
	number, unit := value.SplitScalar(v.Str())
	var meant []string
	if units := s.Units(); units != nil && (!units.Integer || value.FromPlain(number).Kind() == value.IntKind) {
		for i, name := range units.Names {
			if size, _ := units.Multiplier(unit); strings.EqualFold(name, unit) && number != "" && (size == 0 || size == units.Multipliers[i]) {
				meant = append(meant, number+" "+name)
			}
		}
	} else if t, err := value.YAMLTimestamp(v.Str()); err == nil && s.ValueKind() == value.TimestampKind {
		meant = append(meant, `"`+t.Text()+`"`)
	}
	if len(meant) != 1 || meant[0] == v.Str() || v.IsSecret() {
		return ""
	}
	return meant[0]
}

func versionText(number value.Value) string {
	text := number.Str()
	if text == "" {
		text = number.Reveal().Text()
	}
	if number.Kind() == value.IntKind {
		text += ".0"
	}
	return text
}

func parseString(text string, kind value.Kind, units *value.Units, yaml11 bool) (value.Value, error) {
	switch {
	case kind == value.ScalarKind:
		return units.Parse(text)
	case kind == value.VersionKind:
		return value.Version(text)
	case kind == value.TimestampKind && yaml11:
		return value.YAMLTimestamp(text)
	case kind == value.TimestampKind:
		return value.Timestamp(text)
	}
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return value.Value{}, errors.New("bytes are written in Base64")
	}
	return value.Bytes(data), nil
}

// unknown checks that a value which is not known yet will be able to fit.
func (c *converter) unknown(v value.Value, s *types.Schema) {
	if Assignable(v, s) {
		return
	}
	has := v.Expected().String()
	if from := types.Of(v); from != nil && (from.Type.Unit != nil || from.ValueKind() >= value.ScalarKind) {
		has = "of type " + from.String()
	}
	problem := c.add(diag.TypeMismatch, s.Span, "must be of type %s, but this is %s", s, has)
	if c.mode&Legacy != 0 && slices.Contains(printable, v.Expected()) && slices.Contains(printable, s.ValueKind()) &&
		(v.Expected() == value.StringKind || s.ValueKind() == value.StringKind) {
		problem.Code = diag.LooseValue
	}
}

// Assignable reports whether an unknown value can turn out to fit a schema.
func Assignable(v value.Value, to *types.Schema) bool {
	from := types.Of(v)
	for range syntax.MaxDepth { // a list may be of its own type
		have, want := v.Expected(), to.ValueKind()
		switch {
		case have == value.UnknownKind || want == value.UnknownKind:
			return true
		case have != want:
			return have == value.IntKind && want == value.FloatKind || have == value.StringKind && value.BytesKind <= want && want <= value.ScalarKind
		case from.Units() != nil && to.Units() != nil:
			return to.Units().Measures(from.Units())
		case from.Fields() != nil && to.Fields() != nil:
			return from.Type.Is(to.Type) || to.Type.Is(from.Type)
		}
		from, to = from.Entry(), to.Entry()
		v = from.Unknown()
	}
	return true
}

func (c *converter) bounds(v value.Value, s *types.Schema) value.Value {
	low, high := v.At(0), v.At(1)
	whole := low.Kind() == value.IntKind && (high.Kind() == value.IntKind && low.Int() <= high.Int() || isUnbounded(high))
	if v.Len() != 2 || v.IsKnown() && !whole {
		c.add(diag.TypeMismatch, s.Span, "must be a range of two integers in order, such as [ 1, 4 ], not %s", v)
		return s.Unknown()
	}
	return v
}

func (c *converter) at(step value.Value, v value.Value, s *types.Schema) value.Value {
	c.path = append(c.path, step)
	v = c.convert(v, s)
	c.path = c.path[:len(c.path)-1]
	return v
}

func (c *converter) entries(v value.Value, s *types.Schema) value.Value {
	entry := s.Entry()
	if entry == nil {
		return v
	}
	if v.Kind() == value.ListKind {
		items := make([]value.Value, 0, v.Len())
		for i, item := range v.Items() {
			if item = c.at(value.Int(int64(i)), item, entry); !item.IsAbsent() {
				items = append(items, item)
			}
		}
		return value.List(items...)
	}
	entries := make([]value.Entry, 0, v.Len())
	for key, item := range v.Entries() {
		entries = append(entries, value.Entry{Key: key, Value: c.at(value.String(key).SecretIf(v.IsSecret()), item, entry)})
	}
	return value.Map(entries...)
}

func (c *converter) record(v value.Value, s *types.Schema) value.Value {
	fields := s.Fields()
	entries := make([]value.Entry, 0, fields.Len())
	var meant []string
	for key, item := range v.Entries() {
		step := value.String(key)
		if field := fields.Get(key); field != nil {
			item = c.at(step, item, field.Schema)
			c.unchanged(step, item, field)
		} else if c.isStray(key, s) {
			near := diag.Nearest(key, fields.Names())
			problem := c.add(diag.UnknownName, s.Type.Span(), "is not a property of %s", s.Type.Name)
			problem.Path, problem.AtKey, problem.Fix = append(problem.Path, step.SecretIf(v.IsSecret())), true, near
			if meant = append(meant, near); near != "" {
				problem.Text += fmt.Sprintf("; did you mean %q?", near)
			}
		}
		entries = append(entries, value.Entry{Key: key, Value: item})
	}
	given := value.Map(entries...)
	entries = slices.DeleteFunc(entries, func(e value.Entry) bool { return e.Value.IsAbsent() })
	for _, field := range fields.Items() {
		if !given.Get(field.Name).IsAbsent() {
			continue
		}
		item := c.defaultOf(field)
		if item.IsAbsent() && field.Required {
			if item = field.Schema.Unknown(); !slices.Contains(meant, field.Name) {
				c.add(diag.MissingValue, field.Decl.Name.Span, "needs a value for its property %q", field.Name)
			}
		}
		entries = append(entries, value.Entry{Key: field.Name, Value: item})
	}
	return value.Map(entries...)
}

func (c *converter) isStray(key string, s *types.Schema) bool {
	if s.Type.Broken || s.Fields().Len() == 0 {
		return false
	}
	return c.mode&Computed == 0 || !c.Types.AnyDerived(s.Type, func(t *types.Type) bool { return t.Properties.Has(key) })
}

func (c *converter) unchanged(step, item value.Value, field *types.Property) {
	if fixed := field.Fixed && item.IsKnown(); fixed && c.defaultOf(field).IsKnown() && !value.Equal(item, c.defaultOf(field)) {
		problem := c.add(diag.FixedValue, field.Value.Span(), "is fixed by its definition, and cannot be given again")
		problem.Path = append(problem.Path, step)
	}
}

// defaultOf gives the value that a field's definition supplies. A mistake in it is reported with the definition.
func (c *converter) defaultOf(field *types.Property) value.Value {
	e := field.Given()
	if v, known := c.filled[field]; known || e == nil {
		return v
	}
	env := *c.Env
	env.subject, env.subjectSchema = nil, nil // a default lies outside the validation clause that needs it
	written := env.Eval(e)
	inner := converter{Env: &env, mode: c.ModeOf(e)}
	if written.Kind() < value.ListKind {
		return inner.convert(written, field.Schema)
	}
	if c.filled == nil {
		c.filled = map[*types.Property]value.Value{}
	}
	inner.filled, c.filled[field] = c.filled, value.Value{}
	v := inner.convert(written, field.Schema)
	if v.Size() > written.Size()+maxFilled || slices.ContainsFunc(inner.problems, func(p Problem) bool { return p.Code == diag.LimitExceeded }) {
		c.add(diag.LimitExceeded, e.Span(), "grows by more than the limit of %d MiB when its defaults are filled in", maxFilled>>20)
		v = field.Schema.Unknown()
	}
	c.filled[field] = v
	return v
}

// maxFilled stops data types whose defaults double with each level.
const maxFilled = 1 << 20
