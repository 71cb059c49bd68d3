package types

import (
	"iter"
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
)

// Interfaces gives the interfaces of a type with definitions, or a template's assignments, applied.
func (u *Universe) Interfaces(t *Type, decls []*model.Interface, assignments bool) Table[*Interface] {
	if len(decls) == 0 {
		return t.Interfaces
	}
	table := t.Interfaces.Clone()
	for _, decl := range decls {
		var inherited *Type
		if old := table.Get(decl.Name.Text); old != nil {
			inherited = old.Type
		} else if !decl.Type.Given() {
			inherited = u.undefinedInterface(t, decl, assignments)
		} else if (assignments || t.refined != nil) && !t.Broken && !u.Program.UnitOf(decl.Name.Span).File.Dialect.OpenInterfaces {
			u.diags.Add(diag.LooseDefinition, decl.Name.Span, "%s %q has no interface %q, and only a type can add one", t.Kind, t.Name, decl.Name.Text).
				See(t.Span(), "the type is defined here")
		}
		refinement := &model.Type{Header: decl.Header, Interface: *decl}
		table.Put(decl.Name.Text, &Interface{decl.Name.Text, decl, u.refine(inherited, model.InterfaceKind, decl.Type, refinement)})
	}
	return table
}

// undefinedInterface finds a type for an interface that has none, and inherits none.
func (u *Universe) undefinedInterface(t *Type, decl *model.Interface, assignment bool) *Type {
	name := decl.Name
	if u.Program.UnitOf(name.Span).File.Dialect.OpenInterfaces && !t.Broken {
		if named := u.Find(model.InterfaceKind, name); named != nil { // TOSCA 1.0 names an interface by its type
			return named
		}
		if !assignment && diag.Nearest(name.Text, t.Interfaces.Names()) == "" {
			u.diags.Add(diag.LooseDefinition, name.Span, "interface %q needs \"type\"", name.Text)
			return Unknown(model.InterfaceKind, name)
		}
	}
	if !assignment {
		return u.typeless(t, &decl.Header, "interface", t.Interfaces.Names(), model.InterfaceKind)
	}
	if !t.Broken {
		u.diags.Add(diag.UnknownName, name.Span, "%s %q has no interface %q", t.Kind, t.Name, name.Text).Suggest(name.Text, t.Interfaces.Names())
	}
	return Unknown(model.InterfaceKind, name)
}

// typeless reports a definition that neither has a type nor refines one that has.
func (u *Universe) typeless(owner *Type, decl *model.Header, what string, inherited iter.Seq[string], kind model.Kind) *Type {
	if !owner.Broken && !decl.Partial {
		u.diags.Add(diag.MissingKeyname, decl.Name.Span, "%s %q needs \"type\", as it refines nothing inherited", what, decl.Name.Text).Suggest(decl.Name.Text, inherited)
	}
	return Unknown(kind, decl.Name)
}

func (u *Universe) refineOperations(t *Type, decl *model.Interface) {
	u.refineProperties(&t.Inputs, decl.Inputs, InputSection, nil)
	u.refineCallables(t, &t.Operations, decl.Operations, "operation")
	u.refineCallables(t, &t.Notifications, decl.Notifications, "notification")
}

func (u *Universe) refineCallables(t *Type, table *Table[*Operation], decls []*model.Operation, what string) {
	if len(decls) == 0 {
		return
	}
	*table = table.Clone()
	for _, decl := range decls {
		op := &Operation{Name: decl.Name.Text}
		if inherited := table.Get(op.Name); inherited != nil {
			*op = *inherited
		} else if t.refined != nil && !t.Broken {
			u.reportAdded(t, table, decl.Name, what)
		}
		op.Decl = decl
		if decl.Description != "" {
			op.Description = decl.Description
		}
		if decl.Implementation != nil {
			op.Implementation = decl.Implementation
		}
		u.refineProperties(&op.Inputs, decl.Inputs, InputSection, nil)
		u.refineProperties(&op.Outputs, decl.Outputs, OutputSection, nil)
		table.Put(op.Name, op)
	}
}

// reportAdded reports an operation that the interface's type does not have. 1.x lets an interface
// add one, but a near miss would silently never run.
func (u *Universe) reportAdded(t *Type, table *Table[*Operation], name model.Name, what string) {
	code := diag.UnknownName
	if u.Program.UnitOf(name.Span).File.Dialect.OpenInterfaces && diag.Nearest(name.Text, table.Names()) == "" {
		code = diag.LooseDefinition
	}
	u.diags.Add(code, name.Span, "interface type %q has no %s %q", t.Name, what, name.Text).Suggest(name.Text, table.Names()).See(t.Span(), "the type is defined here")
}

// forbidImplementations applies §11.4: these need a node or relationship.
func (u *Universe) forbidImplementations(t *Type) {
	for _, ops := range [][]*model.Operation{t.Decl.Interface.Operations, t.Decl.Interface.Notifications} {
		for _, op := range ops {
			if op.Implementation != nil {
				u.diags.Add(u.looseIn1x(op.Name), op.Implementation.Span, "an interface type cannot implement %q; do that in a node or relationship type", op.Name.Text)
			}
			for _, output := range op.Outputs {
				if output.Mapping != nil && !t.Unit.File.Dialect.Overrides {
					u.diags.Add(diag.InvalidDefinition, output.Mapping.Span(), "an interface type cannot map output %q; do that in a node or relationship type", output.Name.Text)
				}
			}
		}
	}
}

// InputOf gives the input of an operation as it is passed. One that has no type of its own has
// that of the interface's input of the same name.
func InputOf(iface *Type, p *Property) *Property {
	shared := iface.Inputs.Get(p.Name)
	if shared == nil || p.Schema.Type != nil {
		return p
	}
	typed := *p
	schema := *shared.Schema
	schema.rules, schema.secret = slices.Concat(schema.rules, p.Schema.rules), schema.secret || p.Schema.secret
	typed.Schema = &schema
	return &typed
}

// InputsOf gives all inputs of an operation: those of its interface, and its own, which win.
func InputsOf(iface *Type, op *Operation) *Table[*Property] {
	if op.Inputs.Len() == 0 {
		return &iface.Inputs
	}
	all := iface.Inputs.Clone()
	for _, p := range op.Inputs.Items() {
		input := InputOf(iface, p)
		if shared := all.Get(p.Name); shared != nil && shared.Given() != nil && (p.Given() == nil || p.Value == nil && shared.Value != nil) {
			valued := *input
			valued.Value, valued.Default = shared.Value, shared.Default
			input = &valued
		}
		all.Put(p.Name, input)
	}
	return &all
}
