package types

import (
	"libretto/core/diag"
	"libretto/core/load"
	"libretto/core/model"
)

// ReportClashes reports two imports that bring different types of one name into a namespace (§6.8.4).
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
		first := map[name]*Type{}
		for _, im := range unit.Imports {
			for _, t := range u.declaredIn(im.Unit) {
				key := name{t.Kind, im.Decl.Namespace.Text, t.Name}
				if other := first[key]; other == nil {
					first[key] = t
				} else if !other.Same(t) && !u.ambiguous[t.Decl] && (!t.Unit.Builtin || !other.Unit.Builtin) {
					u.diags.Add(diag.LooseDefinition, im.Decl.Syntax.Span, "%s %q is also defined in %s; import one of them into a namespace", t.Kind, t.Name, other.Unit.Location).
						See(other.Span(), "the first").See(t.Span(), "the second")
				}
			}
		}
	}
}

func (u *Universe) declaredIn(unit *load.Unit) []*Type {
	var all []*Type
	if unit != nil {
		for _, decl := range unit.File.Types {
			all = append(all, u.byDecl[decl])
		}
	}
	return all
}
