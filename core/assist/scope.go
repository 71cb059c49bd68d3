package assist

import (
	"iter"
	"slices"

	"libretto/core/check"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/types"
)

// A scope is a set of names that can stand at a place. Finding a name serves hover and references, and listing
// them serves completion, so the two cannot drift apart.
type scope struct {
	find  func(name string) *Symbol
	names iter.Seq[string]
}

func tableScope[T any](table *types.Table[*T], describe func(*T) *Symbol) scope {
	return scope{names: table.Names(), find: func(name string) *Symbol {
		if item := table.Get(name); item != nil {
			return describe(item)
		}
		return nil
	}}
}

func listScope(symbols ...*Symbol) scope {
	var table types.Table[*Symbol]
	for _, s := range symbols {
		table.Put(s.Name, s)
	}
	return tableScope(&table, func(s *Symbol) *Symbol { return s })
}

// offering leaves names out of completion. They are still found.
func (s scope) offering(fits func(name string) bool) scope {
	return scope{find: s.find, names: func(yield func(string) bool) {
		for name := range s.names {
			if fits(name) && !yield(name) {
				return
			}
		}
	}}
}

func values(kind Kind, table *types.Table[*types.Property]) scope {
	return tableScope(table, func(p *types.Property) *Symbol { return valueSymbol(kind, p) })
}

func properties(t *types.Type) scope { return values(Property, &t.Properties) }
func attributes(t *types.Type) scope { return values(Attribute, &t.Attributes) }

// inherited makes a symbol one with the member of its name that the type's furthest ancestor declares.
func inherited(s *Symbol, t *types.Type, declaration func(*types.Type) *model.Header) *Symbol {
	for ancestor := range t.Ancestry() {
		if h := declaration(ancestor); h != nil {
			s.origin = h.Name.Span
		}
	}
	return s
}

func capabilities(t *types.Type) scope {
	return tableScope(&t.Capabilities, func(c *types.Capability) *Symbol {
		s := declared(Capability, &c.Decl.Header, c.Type.Name)
		s.Description = c.Description
		s.fact("Properties:", names(&c.Type.Properties)...)
		return inherited(s, t, func(a *types.Type) *model.Header {
			if first := a.Capabilities.Get(c.Name); first != nil {
				return &first.Decl.Header
			}
			return nil
		})
	})
}

func requirements(t *types.Type) scope {
	return tableScope(&t.Requirements, func(r *types.Requirement) *Symbol {
		s := declared(Requirement, &r.Decl.Header, r.CapabilityName)
		s.Description = r.Description
		if r.Capability != nil {
			s.Detail = r.Capability.Name
		}
		if r.Node != nil {
			s.fact("Target:", r.Node.Name)
		}
		if r.Relationship.Name != "" {
			s.fact("Relationship:", r.Relationship.Name)
		}
		s.fact("Count:", types.DescribeRange(r.Count))
		return inherited(s, t, func(a *types.Type) *model.Header {
			if first := a.Requirements.Get(r.Name); first != nil {
				return &first.Decl.Header
			}
			return nil
		})
	})
}

func interfaces(t *types.Type) scope {
	return tableScope(&t.Interfaces, func(i *types.Interface) *Symbol {
		s := declared(Interface, &i.Decl.Header, i.Type.Name)
		s.fact("Operations:", names(&i.Type.Operations)...)
		return inherited(s, t, func(a *types.Type) *model.Header {
			if first := a.Interfaces.Get(i.Name); first != nil {
				return &first.Decl.Header
			}
			return nil
		})
	})
}

// operations gives the operations or the notifications of an interface, as its type declares them.
func operations(t *types.Type, table *types.Table[*types.Operation]) scope {
	return tableScope(table, func(op *types.Operation) *Symbol {
		s := declared(Operation, &op.Decl.Header, "")
		s.Description = op.Description
		s.fact("Inputs:", names(&op.Inputs)...)
		for ancestor := range t.Ancestry() {
			for _, first := range slices.Concat(ancestor.Decl.Interface.Operations, ancestor.Decl.Interface.Notifications) {
				if first.Name.Text == op.Name {
					s.Span = first.Name.Span
				}
			}
		}
		return s
	})
}

func artifacts(table *types.Table[*model.Artifact]) scope {
	return tableScope(table, func(a *model.Artifact) *Symbol { return declared(Artifact, &a.Header, a.File.Word()) })
}

func templates(kind Kind, table *types.Table[*check.Template]) scope {
	return tableScope(table, func(t *check.Template) *Symbol { return declared(kind, &t.Decl.Header, t.Type.Name) })
}

func workflows(s *check.Service) scope {
	return tableScope(&s.Workflows, func(w *check.Workflow) *Symbol { return declared(Workflow, &w.Decl.Header, "") })
}

// declarations holds the types, functions or repositories that the file around a span can name.
func (v *view) declarations(kind model.Kind, at source.Span) scope {
	program, universe := v.design.Program, v.design.Types
	return scope{
		names: universe.Names(kind, model.Name{Span: at}),
		find: func(name string) *Symbol {
			if found := program.Lookup(program.UnitOf(at), kind, name); found.Declaration != nil {
				return declarationSymbol(universe, kind, found.Declaration)
			}
			if kind != model.DataKind {
				return nil
			}
			if builtin := universe.Find(kind, model.Name{Text: name, Span: at}); builtin != nil {
				return &Symbol{Kind: Kind(kind.String()), Name: builtin.Name, Detail: "built in"}
			}
			return nil
		},
	}
}
