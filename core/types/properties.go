package types

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/value"
)

// A Section is a kind of table of Properties.
type Section string

// The sections, named as messages name their members.
const (
	PropertySection  Section = "property"
	AttributeSection Section = "attribute"
	InputSection     Section = "input"
	OutputSection    Section = "output"
)

// Parameters makes the inputs or outputs of a service or workflow.
func (u *Universe) Parameters(decls []*model.Property, section Section) Table[*Property] {
	var table Table[*Property]
	u.refineProperties(&table, decls, section, nil)
	return table
}

// refineProperties applies definitions to an inherited table. owner is nil for parameters, which need no type.
func (u *Universe) refineProperties(table *Table[*Property], decls []*model.Property, section Section, owner *Type) {
	if len(decls) == 0 {
		return
	}
	*table = table.Clone()
	for _, decl := range decls {
		parent := table.Get(decl.Name.Text)
		if parent == nil && owner != nil && !u.admitProperty(table, decl, section, owner) {
			continue
		}
		if parent == nil && section == AttributeSection {
			parent = reflection(owner.Properties.Get(decl.Name.Text), decl)
		}
		table.Put(decl.Name.Text, u.refineProperty(parent, decl, section))
	}
}

// reflection gives what the first definition of an attribute refines, if there is a property of its name.
// One that states its own type takes over only the secrecy.
func reflection(property *Property, decl *model.Property) *Property {
	if property == nil {
		return nil
	}
	schema := property.Schema
	if decl.Type.Given() {
		schema = &Schema{secret: schema.Secret()}
	}
	return &Property{Name: property.Name, Decl: property.Decl, Description: property.Description, Schema: schema}
}

// checkReflections reports an attribute that cannot start as the value of the property of its name (§9.6).
func (u *Universe) checkReflections(t *Type, decl *model.Type) {
	if t.Attributes.Len() == 0 {
		return
	}
	for _, own := range slices.Concat(decl.Properties, decl.Attributes) {
		property, attribute := t.Properties.Get(own.Name.Text), t.Attributes.Get(own.Name.Text)
		if property == nil || attribute == nil || !own.Type.Given() || own == property.Decl && slices.Contains(decl.Attributes, attribute.Decl) {
			continue
		}
		if a, b := property.Schema.Type, attribute.Schema.Type; !a.Is(b) && !b.Is(a) {
			u.diags.Add(diag.LooseDefinition, own.Type.Span, "attribute %q reflects the property of that name, but is of type %s, and the property of type %s", own.Name.Text, b.Name, a.Name).
				See(property.Schema.Span, "the property's type").See(attribute.Schema.Span, "the attribute's type")
		}
	}
}

// admitProperty checks the first definition of a property or attribute.
func (u *Universe) admitProperty(table *Table[*Property], decl *model.Property, section Section, owner *Type) bool {
	name := decl.Name
	switch {
	case owner.Broken || decl.Partial:
	case owner.refined != nil && (!decl.Type.Given() || !u.Program.UnitOf(name.Span).File.Dialect.Overrides):
		u.diags.Add(diag.UnknownName, name.Span, "%s %q has no %s %q, and a definition cannot add one", owner.Kind, owner.Name, section, name.Text).
			Suggest(name.Text, table.Names()).See(owner.Span(), "the type is defined here")
		return false
	case decl.Type.Given():
	case section == AttributeSection && owner.Properties.Has(name.Text): // refines the reflected attribute
	case decl.Short && decl.Syntax.Kind == syntax.String && u.Find(model.DataKind, model.Name{Text: decl.Syntax.Text, Span: decl.Syntax.Span}) != nil:
		u.diags.Add(diag.MissingKeyname, decl.Syntax.Span, "%s %q needs \"type\"; its short form gives a value, not a type", section, name.Text).
			OfferText("{ type: " + decl.Syntax.Text + " }")
	default:
		u.diags.Add(diag.MissingKeyname, name.Span, "%s %q needs \"type\", as it refines nothing inherited", section, name.Text).Suggest(name.Text, table.Names())
	}
	return true
}

func (u *Universe) refineProperty(parent *Property, decl *model.Property, section Section) *Property {
	p := &Property{Name: decl.Name.Text, Required: section != AttributeSection && !decl.Partial}
	if parent != nil {
		*p = *parent
	}
	p.Decl, p.Parent = decl, parent
	if decl.Description != "" {
		p.Description = decl.Description
	}
	if p.Schema == nil || !decl.Short {
		p.Schema = u.Schema(p.Schema, &decl.Schema, decl.Name)
		p.Schema.secret = p.Schema.secret || decl.Flag("sensitive")
	}
	if parent != nil && parent.Schema.Type != nil && (p.Schema.Type == nil || !p.Schema.Type.Is(parent.Schema.Type)) {
		p.Default, p.Value, p.Fixed = nil, nil, false // they are of the type that was replaced
	}
	if parent != nil && parent.Fixed && decl.Validation != nil && decl.Value == nil {
		u.diags.Add(diag.LooseDefinition, decl.Validation[0].Span(), "%s %q is fixed by its definition, and cannot be refined further", section, p.Name).
			See(parent.Decl.Name.Span, "it is inherited from here")
	}
	if decl.Required != nil {
		if parent != nil && parent.Required && !*decl.Required && parent.Schema.Type != nil {
			u.diags.Add(u.refinementCode(decl.Name), decl.SpanOf("required"), "%s %q is inherited as required, and cannot become optional", section, p.Name).
				See(parent.Decl.Name.Span, "it is inherited from here")
		}
		p.Required = *decl.Required
	}
	u.refineValue(p, decl, section)
	return p
}

func (u *Universe) refineValue(p *Property, decl *model.Property, section Section) {
	for _, given := range []*model.Expr{decl.Default, decl.Value, decl.Mapping} {
		if given == nil || !p.Fixed {
			continue
		}
		fixed := p.Value
		if fixed == nil {
			fixed = p.Mapping
		}
		// Repeating a definition is not wrong (§6.4.2).
		if given.Span().Text() != fixed.Span().Text() && (given.Kind != model.Literal || !value.Equal(given.Value, fixed.Value)) {
			u.diags.Add(diag.FixedValue, given.Span(), "%s %q is fixed by its definition, and cannot be given again", section, p.Name).See(fixed.Span(), "it is fixed here")
		}
		return
	}
	if decl.Default != nil {
		p.Default, p.Value = decl.Default, nil
	}
	if decl.Value != nil {
		p.Value = decl.Value
	}
	if decl.Mapping != nil {
		p.Mapping = decl.Mapping
	}
	p.Fixed = p.Fixed || decl.Fixed
}
