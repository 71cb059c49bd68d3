package eval

import (
	"fmt"
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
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
