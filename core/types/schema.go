package types

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/value"
)

// A Schema is a data type as a definition narrows it. A nil Schema, or one without a Type, allows
// any value. Data types may contain themselves, so a Schema holds only what is said beside its
// Type, and its methods add what the Type says.
type Schema struct {
	Type *Type
	Span source.Span

	// Overridden holds the inherited clauses that a 1.x list of valid values has taken the place of.
	Overridden []*model.Expr

	rules      []*model.Expr
	key, entry *Schema
	secret     bool
}

// Primitive gives the schema of a built-in type, such as "string".
func Primitive(name string) *Schema { return &primitives[name].Schema }

// ListOf gives the schema of a list.
func ListOf(entry *Schema) *Schema { return &Schema{Type: primitives["list"], entry: entry} }

// ValueKind gives the kind of the schema's values, or UnknownKind if any will do.
func (s *Schema) ValueKind() value.Kind {
	if s == nil || s.Type == nil {
		return value.UnknownKind
	}
	return s.Type.data.kind
}

// Unknown gives an unknown value of the schema.
func (s *Schema) Unknown() value.Value {
	if s == nil {
		return value.Unknown(nil)
	}
	return value.Unknown(s).SecretIf(s.Secret())
}

// Of gives the schema of an unknown value, or nil.
func Of(v value.Value) *Schema {
	s, _ := v.Type().(*Schema)
	return s
}

func (s *Schema) ofType() *Schema {
	if s.Type == nil || s == &s.Type.Schema {
		return &Schema{}
	}
	return &s.Type.Schema
}

// Rules gives the validation clauses that a value must meet, those of the type first.
func (s *Schema) Rules() []*model.Expr {
	if s == nil {
		return nil
	}
	inherited := s.ofType().rules
	if len(inherited) == 0 {
		return s.rules
	}
	return append(slices.Clip(inherited), s.rules...)
}

// Entry gives the schema of the entries of a list or map, or nil.
func (s *Schema) Entry() *Schema {
	if s == nil {
		return nil
	}
	if s.entry != nil {
		return s.entry
	}
	return s.ofType().entry
}

// Key gives the schema of the keys of a map, or nil.
func (s *Schema) Key() *Schema {
	if s == nil {
		return nil
	}
	if s.key != nil {
		return s.key
	}
	return s.ofType().key
}

// Secret reports whether the definition or its type is marked sensitive.
func (s *Schema) Secret() bool { return s != nil && (s.secret || s.ofType().secret) }

// Fields gives the properties of a data type that has them, or nil.
func (s *Schema) Fields() *Table[*Property] {
	if s == nil || s.Type == nil || !s.Type.data.record {
		return nil
	}
	return &s.Type.Properties
}

// Units gives the units of a scalar type, or nil.
func (s *Schema) Units() *value.Units {
	if s == nil || s.Type == nil {
		return nil
	}
	return s.Type.data.units
}

// Number gives the schema of the number in a scalar, or nil.
func (s *Schema) Number() *Schema { return s.Type.data.number }

// IsRange reports whether the schema is of the 1.x type range: two bounds, the upper of which may be UNBOUNDED.
func (s *Schema) IsRange() bool { return s != nil && s.Type != nil && s.Type.data.isRange }

// String names the schema's type for a message.
func (s *Schema) String() string {
	switch {
	case s == nil || s.Type == nil:
		return "any type"
	case s.Type.Unit == nil && s.entry != nil:
		return s.Type.Name + " of " + s.entry.String()
	}
	return s.Type.Name
}

// Schema applies a definition to the schema that it refines, which is nil for a new one.
func (u *Universe) Schema(parent *Schema, decl *model.Schema, owner model.Name) *Schema {
	s := &Schema{Span: decl.Span}
	if parent != nil {
		*s = *parent
	}
	if decl.Type.Given() {
		u.retype(s, decl.Type, owner)
	}
	u.narrow(s, decl, owner)
	if decl.Properties != nil && s.Type != nil {
		if u.inherit(s.Type); s.Fields() == nil {
			u.misplaced(decl.Properties[0].Name.Span, "properties", "data types that have properties", s, owner)
			return s
		}
		s.Type = u.with(s.Type, &model.Type{Properties: decl.Properties})
	}
	return s
}

func (u *Universe) retype(s *Schema, name model.Name, owner model.Name) {
	t := u.Resolve(model.DataKind, name)
	if t == primitives["scalar"] {
		u.diags.Add(diag.InvalidDefinition, name.Span, "\"scalar\" has no units, so %q needs a data type that derives from it", owner.Text)
		t = nil
	}
	switch {
	case t == nil:
		*s = Schema{secret: s.secret}
	case !t.Is(s.Type):
		u.diags.Add(u.refinementCode(name), name.Span, "%q is inherited with type %s, and %s does not derive from that", owner.Text, s.Type.Name, name.Text).
			See(s.Span, "the inherited type")
		*s = Schema{secret: s.secret}
	case s.Type != nil && s.Type.refined != nil:
		u.inherit(t)
		t = u.Narrowed(s.Type, t)
	case s.Type != nil && t != s.Type && t.data.kind >= value.ListKind:
		if u.completeData(t); t.Schema.entry != nil && s.entry != nil && t.Schema.entry.Type.Is(s.entry.Type) {
			entry := *t.Schema.entry
			entry.rules = slices.Concat(s.entry.rules, entry.rules)
			s.entry = &entry
		} else if t.Schema.entry != nil && s.entry != nil && !s.entry.Type.Is(t.Schema.entry.Type) {
			u.diags.Add(u.refinementCode(name), name.Span, "%q is inherited with entries of type %s, but those of %s are of type %s", owner.Text, s.entry, name.Text, t.Schema.entry)
		}
	}
	s.Type, s.Span = t, name.Span
}

// narrow adds a definition's validation clauses and the schemas of its keys and entries.
func (u *Universe) narrow(s *Schema, decl *model.Schema, owner model.Name) {
	if s.Overridden = nil; slices.ContainsFunc(decl.Validation, func(e *model.Expr) bool { return e.Legacy && e.Func == "valid_values" }) {
		s.Overridden, s.rules = s.rules, nil
	}
	s.rules = append(slices.Clip(s.rules), decl.Validation...)
	if decl.Entry == nil && decl.Key == nil {
		return
	}
	if s.Type != nil {
		u.completeData(s.Type)
	}
	kind, record := s.ValueKind(), s.Fields() != nil
	if decl.Entry != nil {
		if kind < value.ListKind || record {
			u.misplaced(decl.Entry.Span, "entry_schema", "lists and maps", s, owner)
		}
		s.entry = u.part(s.Entry(), decl.Entry, owner)
	}
	if decl.Key != nil {
		if kind < value.MapKind || record {
			u.misplaced(decl.Key.Span, "key_schema", "maps", s, owner)
		}
		s.key = u.part(s.Key(), decl.Key, owner)
		if kind := s.key.ValueKind(); kind != value.StringKind && kind != value.UnknownKind {
			u.diags.Add(u.looseIn1x(owner), s.key.Span, "the keys of %q must be of a type that derives from string, not %s", owner.Text, s.key)
		}
	}
}

func (u *Universe) misplaced(span source.Span, keyname, holders string, s *Schema, owner model.Name) {
	u.diags.Add(u.looseIn1x(owner), span, "%s is only for %s, but %q is of type %s", keyname, holders, owner.Text, s.Type.Name)
}

// looseIn1x is for a rule that only TOSCA 2.0 states outright.
func (u *Universe) looseIn1x(at model.Name) *diag.Code {
	if u.Program.UnitOf(at.Span).File.Dialect.Overrides {
		return diag.LooseDefinition
	}
	return diag.InvalidDefinition
}

// part makes the schema of a key, an entry or an argument.
func (u *Universe) part(parent *Schema, decl *model.Schema, owner model.Name) *Schema {
	if parent == nil && !decl.Type.Given() {
		u.diags.Add(diag.MissingKeyname, decl.Span, "this schema of %q needs \"type\"", owner.Text)
	}
	return u.Schema(parent, decl, owner)
}

// OfConstant is Of, and for a known value of a primitive kind gives that type.
func OfConstant(v value.Value) *Schema {
	if name := map[value.Kind]string{value.BoolKind: "boolean", value.IntKind: "integer", value.FloatKind: "float", value.StringKind: "string",
		value.ListKind: "list", value.MapKind: "map"}[v.Kind()]; name != "" {
		return Primitive(name)
	}
	return Of(v)
}
