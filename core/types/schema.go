package types

import (
	"slices"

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

// OfConstant is Of, and for a known value of a primitive kind gives that type.
func OfConstant(v value.Value) *Schema {
	if name := map[value.Kind]string{value.BoolKind: "boolean", value.IntKind: "integer", value.FloatKind: "float", value.StringKind: "string",
		value.ListKind: "list", value.MapKind: "map"}[v.Kind()]; name != "" {
		return Primitive(name)
	}
	return Of(v)
}
