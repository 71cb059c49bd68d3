package types

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/value"
)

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

// part makes the schema of a key, an entry or an argument.
func (u *Universe) part(parent *Schema, decl *model.Schema, owner model.Name) *Schema {
	if parent == nil && !decl.Type.Given() {
		u.diags.Add(diag.MissingKeyname, decl.Span, "this schema of %q needs \"type\"", owner.Text)
	}
	return u.Schema(parent, decl, owner)
}
