package studio

import (
	"cmp"
	"slices"
	"strings"

	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
)

// interfaceSection lays out the interfaces of a template, which assigns to them, or of a type, which defines them.
// base is the type that they are inherited from, or nil.
func interfaceSection(all *types.Table[*types.Interface], base *types.Type, assigning bool) layout {
	base = cmp.Or(base, &types.Type{})
	section := collection{known: slices.Collect(base.Interfaces.Names()), asks: []string{"type"}, each: func(p *part) {
		own, inherited := types.Unknown(model.InterfaceKind, model.Name{}), &types.Type{}
		if i := all.Get(p.name); i != nil {
			own = i.Type
		}
		typeName := needed(asTypeName(model.InterfaceKind))
		if i := base.Interfaces.Get(p.name); i != nil {
			inherited, typeName = i.Type, rarely(defaulting(i.Type.Name, asSubtype(model.InterfaceKind, i.Type)))
		} else if named := p.written.Get("type"); named != nil {
			inherited = cmp.Or(p.typeNamed(model.InterfaceKind, named.Text), inherited)
		}
		if assigning && p.written.Get("type") == nil {
			typeName = concealed
		}
		keys := interfaceKeys(own, inherited, assigning, p.dialect.OpenInterfaces || own.Broken)
		record{of: dialect.Interface, keys: append([]keyed{{"type", typeName}}, keys...)}.apply(p)
		var implemented []string
		for _, op := range own.Operations.Items() {
			if op.Implementation != nil {
				implemented = append(implemented, op.Name)
			}
		}
		p.noun, p.note = "interface", own.Decl.Description
		p.summary = cmp.Or(strings.Join(implemented, ", "), "No operation is implemented")
	}}
	if !assigning {
		section.noun = "interface"
	}
	return section.apply
}

// interfaceKeys lays out an interface or an interface type. Only an open one can have operations of its own.
func interfaceKeys(own, inherited *types.Type, assigning, open bool) []keyed {
	operations := func(noun string, all, known *types.Table[*types.Operation]) layout {
		section := collection{known: slices.Collect(known.Names()), each: func(p *part) {
			operationLayout(p, own, cmp.Or(all.Get(p.name), &types.Operation{}), known.Get(p.name), assigning)
			p.noun = noun
		}}
		if open {
			section.noun = noun
		}
		return section.apply
	}
	return []keyed{
		{"inputs", rarely(inputSection(&own.Inputs, &inherited.Inputs, assigning))},
		{"operations", operations("operation", &own.Operations, &inherited.Operations)},
		{"notifications", rarely(operations("notification", &own.Notifications, &inherited.Notifications))},
	}
}

func inputSection(all, inherited *types.Table[*types.Property], assigning bool) layout {
	if !assigning {
		return definitions(types.InputSection, all, inherited)
	}
	return collection{noun: "input", known: slices.Collect(inherited.Names()), asks: []string{""}, each: func(p *part) {
		asExpression(cmp.Or(inherited.Get(p.name), ofSchema(p.name, nil)))(p)
	}}.apply
}

func operationLayout(p *part, of *types.Type, op, inherited *types.Operation, assigning bool) {
	inherited = cmp.Or(inherited, &types.Operation{})
	p.note = strings.TrimSpace(op.Description)
	var usual string
	if im := inherited.Implementation; im != nil && im.Primary != nil {
		usual = im.Primary.File.Word()
	}
	primary := func(p *part) {
		record{of: dialect.Artifact, short: "file", keys: artifactKeys(defaulting(usual, asFile), asTypeName(model.ArtifactKind), nil)}.apply(p)
		p.noun = "artifact"
	}
	outputs := collection{noun: "output", known: slices.Collect(inherited.Outputs.Names()), asks: []string{""}, each: asMapping}.apply
	if p.self() == nil { // an interface type has no attributes to map to
		outputs = definitions(types.OutputSection, &op.Outputs, &inherited.Outputs)
	}
	record{of: dialect.Operation, short: "implementation", keys: []keyed{
		{"implementation", func(p *part) {
			record{of: dialect.Implementation, short: "primary", keys: []keyed{
				{"primary", primary},
				{"dependencies", described("Further files that it needs beside it.", asList(asFile))},
				{"timeout", described("In seconds.", asPrimitive("integer"))},
			}}.apply(p)
			p.merged = p.leaf == nil
		}},
		{"inputs", inputSection(&op.Inputs, types.InputsOf(of, inherited), assigning)},
		{"outputs", outputs},
	}}.apply(p)
}

// self gives the type that SELF has in a part, or nil.
func (p *part) self() *types.Type {
	for ; p != nil; p = p.parent {
		if p.entity != nil {
			return p.entity
		}
	}
	return nil
}

// asMapping lays out an output of an operation as the attribute that receives it.
func asMapping(p *part) {
	var offered []syntax.Node
	for name := range p.self().Attributes.Names() {
		offered = append(offered, edit.Words("SELF", name))
	}
	described("The attribute that receives it.", asOneOf(offered))(p)
}
