package types

import (
	"libretto/core/diag"
	"libretto/core/load"
	"libretto/core/model"
)

// ReportClashes reports two imports that bring different definitions of one name into a namespace (§6.8.4).
// It comes last, as a name that is used has been reported there.
func (u *Universe) ReportClashes() {
	type name struct {
		kind            model.Kind
		namespace, text string
	}
	for _, unit := range u.Program.Units {
		if len(unit.Imports) < 2 || unit.File.Dialect.Overrides {
			continue
		}
		first := map[name]*load.Declaration{}
		for _, im := range unit.Imports {
			if im.Unit == nil {
				continue
			}
			for kind, d := range im.Unit.Declarations() {
				key := name{kind, im.Decl.Namespace.Text, d.Header.Name.Text}
				if other := first[key]; other == nil {
					first[key] = d
				} else if !u.same(other, d) && !u.ambiguous[d.Header] && (!d.Unit.Builtin || !other.Unit.Builtin) {
					u.diags.Add(diag.LooseDefinition, im.Decl.Syntax.Span, "%s %q is also defined in %s; import one of them into a namespace", kind, key.text, other.Unit.Location).
						See(other.Header.Name.Span, "the first").See(d.Header.Name.Span, "the second")
				}
			}
		}
	}
}

// same reports whether two declarations of one kind count as one.
func (u *Universe) same(a, b *load.Declaration) bool {
	if a.Type == nil {
		return a.SameAs(b)
	}
	return u.byDecl[a.Type].Same(u.byDecl[b.Type])
}
