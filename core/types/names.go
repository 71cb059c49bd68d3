package types

import (
	"fmt"
	"iter"
	"strings"

	"libretto/core/diag"
	"libretto/core/load"
	"libretto/core/model"
)

// This file says what the name of a type means where it is written.

// Find gives the type that a name means where it is written, or nil. It reports no unknown name.
func (u *Universe) Find(kind model.Kind, name model.Name) *Type {
	t := u.find(kind, name)
	if t != nil && u.onUse != nil {
		u.onUse(name, t)
	}
	return t
}

func (u *Universe) find(kind model.Kind, name model.Name) *Type {
	if name.Text == "" {
		return nil
	}
	unit := u.Program.UnitOf(name.Span)
	primitive := primitives[name.Text]
	if primitive == nil && unit.File.Dialect.Normative {
		primitive = primitives[strings.TrimPrefix(name.Text, "tosca:")]
	}
	if kind == model.DataKind && primitive != nil && !primitive.data.legacy {
		return primitive
	}
	found := u.Lookup(kind, name)
	if found.Declaration != nil {
		return u.byDecl[found.Type]
	}
	if kind != model.DataKind || primitive == nil {
		return nil
	}
	if !unit.File.Dialect.Normative {
		u.diags.Add(diag.ForeignSyntax, name.Span, "%q is built into TOSCA 1.x only; define it, or import a profile that does", name.Text)
	}
	return primitive
}

// Lookup finds a declaration of any kind, and reports if the name is ambiguous or not imported.
func (u *Universe) Lookup(kind model.Kind, name model.Name) load.Found {
	unit := u.Program.UnitOf(name.Span)
	found := u.Program.Lookup(unit, kind, name.Text)
	if found.Rival != nil && !u.same(found.Declaration, found.Rival) {
		code := diag.AmbiguousName
		u.ambiguous[found.Header], u.ambiguous[found.Rival.Header] = true, true
		if unit.File.Dialect.Overrides {
			code = diag.LooseDefinition
		}
		u.diags.Add(code, name.Span, "%s %q is defined in both %s and %s; import one of them into a namespace", kind, name.Text, found.Unit.Location, found.Rival.Unit.Location).
			See(found.Header.Name.Span, "the first").See(found.Rival.Header.Name.Span, "the second")
	}
	if found.NotImported && !u.unimported[[2]*load.Unit{unit, found.Unit}] {
		u.unimported[[2]*load.Unit{unit, found.Unit}] = true
		u.diags.Add(diag.NotImported, name.Span, "%s %q is defined in %s, which this file does not import", kind, name.Text, found.Unit.Location)
	}
	return found
}

// Resolve is Find, and reports a name that means nothing.
func (u *Universe) Resolve(kind model.Kind, name model.Name) *Type {
	t := u.Find(kind, name)
	if t == nil && name.Text != "" && !u.Unsure(kind, name) {
		u.reportUnknown(kind, name)
	}
	return t
}

// Unsure reports whether a name may lie in something that failed to load.
func (u *Universe) Unsure(kind model.Kind, name model.Name) bool {
	return u.Program.Lookup(u.Program.UnitOf(name.Span), kind, name.Text).Unsure
}

func (u *Universe) reportUnknown(kind model.Kind, name model.Name) {
	unit := u.Program.UnitOf(name.Span)
	report := u.diags.Add(diag.UnknownType, name.Span, "there is no %s %q", kind, name.Text)
	if report.Suggest(name.Text, u.Names(kind, name)).Fix != nil {
		return
	}
	for other := model.DataKind; other <= model.PolicyKind; other++ {
		if found := u.Program.Lookup(unit, other, name.Text); found.Declaration != nil {
			report.Message += "; that is the name of " + diag.A(other.String())
			return
		}
	}
	if others := u.copies[copyKey{kind, name.Text}]; len(others) > 0 && !others[0].Unit.Builtin {
		report.Message += fmt.Sprintf("; %s defines one, but this file does not import it", diag.Redact(others[0].Unit.Location))
	} else if strings.HasPrefix(name.Text, "tosca.") && !unit.File.Dialect.Normative && u.copies[copyKey{model.NodeKind, "tosca.nodes.Root"}] == nil {
		report.Message += "; TOSCA 2.0 has no normative types, so import the profile " + load.SimpleProfile
	}
}

// Names yields the names of the types of a kind that could be written in place of name.
func (u *Universe) Names(kind model.Kind, name model.Name) iter.Seq[string] {
	return func(yield func(string) bool) {
		unit := u.Program.UnitOf(name.Span)
		for _, primitive := range primitiveNames {
			if kind == model.DataKind && (unit.File.Dialect.Normative || !primitives[primitive].data.legacy) && !yield(primitive) {
				return
			}
		}
		for visible, declaration := range u.Program.Visible(unit, kind) {
			if !yield(visible) {
				return
			}
			if declaration.Unit == u.Program.Normative && !strings.HasPrefix(name.Text, "tosca.") && !yield(load.Aliases(visible)[0]) {
				return
			}
		}
	}
}
