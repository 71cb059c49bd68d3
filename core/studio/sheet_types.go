package studio

import (
	"cmp"
	"slices"
	"strings"

	"libretto/core/dialect"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

func typeLayout(kind model.Kind) layout {
	return func(p *part) {
		t := types.Unknown(kind, model.Name{})
		for _, decl := range p.unit.File.Types {
			if decl.Kind == kind && decl.Name.Text == p.name {
				t = cmp.Or(p.design.Types.Of(decl), t)
			}
		}
		base := cmp.Or(t.Parent, &types.Type{})
		parents := func(p *part) {
			asChoice(p.typeNames(kind, func(other *types.Type) bool { return !slices.Contains(slices.Collect(other.Ancestry()), t) }))(p)
		}
		names := func(kind model.Kind) layout { return asList(asTypeName(kind)) }
		keys := []keyed{{"derived_from", parents}, {"description", asText}}
		switch kind {
		case model.DataKind:
			keys = slices.Concat(keys, schemaKeys(&t.Schema), scalarKeys(t))
		case model.InterfaceKind:
			keys = append(keys, interfaceKeys(t, base, false, true)...)
		case model.NodeKind, model.RelationshipKind:
			p.entity = t
		}
		record{of: dialect.TypeDefinition(kind), keys: append(keys, []keyed{
			{"mime_type", asText}, {"file_ext", asList(asText)},
			{"valid_capability_types", names(model.CapabilityKind)}, {"valid_relationship_types", names(model.RelationshipKind)},
			{"valid_source_node_types", names(model.NodeKind)}, {"valid_target_node_types", names(model.NodeKind)},
			{"members", names(model.NodeKind)},
			{"targets", func(p *part) {
				asList(asChoice(append(p.typeNames(model.NodeKind, nil), p.typeNames(model.GroupKind, nil)...)))(p)
			}},
			{"properties", definitions(types.PropertySection, &t.Properties, &base.Properties)},
			{"attributes", definitions(types.AttributeSection, &t.Attributes, &base.Attributes)},
			{"requirements", collection{noun: "requirement", listed: true, known: slices.Collect(base.Requirements.Names()),
				asks: []string{"capability", "relationship"}, each: requirementDefinition(t, base)}.apply},
			{"capabilities", collection{noun: "capability", known: slices.Collect(base.Capabilities.Names()),
				asks: []string{"type"}, each: capabilityDefinition(t, base)}.apply},
			{"interfaces", interfaceSection(&t.Interfaces, base, false)},
			{"artifacts", artifactSection(&base.Artifacts)},
			{"triggers", triggerSection(nil)},
		}...)}.apply(p)
		if p.note = strings.TrimSpace(t.Decl.Description); t.Parent != nil {
			p.summary = "from " + t.Decl.DerivedFrom.Text
		}
		if p.written != nil {
			p.adders = append(p.adders, deriver(p, kind, p.name, false))
		}
	}
}

// definitions lays out the properties, attributes, inputs or outputs that something defines. inherited may be nil.
func definitions(section types.Section, all, inherited *types.Table[*types.Property]) layout {
	inherited = cmp.Or(inherited, &types.Table[*types.Property]{})
	c := collection{noun: string(section), known: slices.Collect(inherited.Names()), asks: []string{"type"}, each: func(p *part) {
		definitionLayout(p, section, cmp.Or(all.Get(p.name), ofSchema(p.name, nil)), inherited.Get(p.name))
	}}
	if section == types.OutputSection {
		c.asks = nil
	}
	return c.apply
}

func definitionLayout(p *part, section types.Section, own, inherited *types.Property) {
	r := record{of: dialect.Parameter, short: "value", defines: true}
	offered := []string{"label", "sensitive", "immutable"}
	switch section {
	case types.PropertySection:
		r.of, offered = dialect.Property, offered[1:]
	case types.AttributeSection:
		r.of, r.short, offered = dialect.Attribute, "default", offered[1:2]
	case types.OutputSection:
		offered = nil
	}

	// The controls for its values have its type, and show what it inherits as their default.
	valued := *own
	valued.Required, valued.Description, valued.Value, valued.Default = false, "", nil, nil
	typeName, required := asTypeName(model.DataKind), "true"
	if inherited != nil {
		valued.Default, required = inherited.Given(), value.Bool(inherited.Required).Text()
		p.origin = p.definer(inherited.Decl)
		if inherited.Schema != nil && inherited.Schema.Type != nil {
			typeName = defaulting(inherited.Schema.Type.Name, typeName)
		}
	} else if section != types.OutputSection {
		typeName = needed(typeName)
	}
	// An input of the service is given by its user; that of an operation is mostly read from elsewhere.
	asked := section != types.OutputSection && (section != types.InputSection || p.self() == nil)
	usual, fixed := asValue(&valued), asExpression(&valued)
	if asked && valued.Default == nil {
		usual = whenUnset("No default", usual)
	}
	if asked {
		fixed = rarely(described("A value that cannot be changed.", fixed))
	} else {
		usual = rarely(usual)
	}
	if p.self() != nil {
		usual = asExpression(&valued)
	}
	r.keys = slices.Concat([]keyed{{"type", typeName}, {"description", asText}, {"required", asFlag(required)}, {"default", usual}, {"value", fixed}},
		schemaKeys(own.Schema), []keyed{{"metadata", asMetadata(offered...)}})
	r.apply(p)
	if p.main = "value"; r.short == "default" || asked && own.Decl.Value == nil {
		p.main = "default"
	}
	if p.note = strings.TrimSpace(own.Description); own.Schema != nil && own.Schema.Type != nil {
		p.summary = own.Schema.String()
	}
}

// definer names the type whose text has a definition.
func (d *document) definer(decl *model.Property) string {
	if unit := d.design.Program.UnitOf(decl.Name.Span); unit != nil {
		for _, t := range unit.File.Types {
			if t.Syntax.Span.Contains(decl.Name.Span) {
				return shortName(t.Name.Text)
			}
		}
	}
	return ""
}

// schemaKeys lays out what narrows a data type. The schemas of keys and entries are only offered where they apply.
func schemaKeys(s *types.Schema) []keyed {
	nested := func(applies bool, inner *types.Schema) layout {
		return func(p *part) {
			record{of: dialect.Schema, short: "type", keys: append([]keyed{{"type", asTypeName(model.DataKind)}}, schemaKeys(inner)...)}.apply(p)
			p.noun, p.hidden = "schema", !applies && p.written == nil
		}
	}
	isMap := s.ValueKind() == value.MapKind && s.Fields() == nil
	return []keyed{
		{"entry_schema", nested(isMap || s.ValueKind() == value.ListKind, s.Entry())}, {"key_schema", rarely(nested(isMap, s.Key()))},
		{"validation", asValidation(s)}, {"constraints", asValidation(s)},
	}
}

// scalarKeys lays out the units of a data type that derives from scalar.
func scalarKeys(t *types.Type) []keyed {
	multipliers := func(noun string) layout {
		return collection{noun: noun, asks: []string{""}, each: asPrimitive("float")}.apply
	}
	keys := []keyed{{"data_type", asTypeName(model.DataKind)}, {"canonical_unit", asText}, {"units", multipliers("unit")}, {"prefixes", multipliers("prefix")}}
	for i, key := range keys {
		keys[i].layout = func(p *part) {
			key.layout(p)
			p.hidden = p.written == nil && t.Schema.ValueKind() != value.ScalarKind
		}
	}
	return keys
}

func nameOfType(t *types.Type) string {
	if t == nil {
		return ""
	}
	return t.Name
}

func capabilityDefinition(t, base *types.Type) layout {
	return func(p *part) {
		own, inherited := &types.Type{}, &types.Type{}
		if c := base.Capabilities.Get(p.name); c != nil {
			inherited = c.Type
			p.origin = originOf(t, func(owner *types.Type) bool { return slices.Contains(owner.Decl.Capabilities, c.Decl) })
		}
		usual := inherited.Name
		if c := t.Capabilities.Get(p.name); c != nil {
			if own, p.note = c.Type, c.Description; c.Decl.Type.Text != "" && p.written != nil {
				inherited = cmp.Or(p.typeNamed(model.CapabilityKind, c.Decl.Type.Text), inherited)
			}
		}
		record{of: dialect.CapabilityDefinition, short: "type", keys: []keyed{
			{"type", needed(defaulting(usual, asTypeName(model.CapabilityKind)))}, {"description", asText},
			{"valid_source_node_types", asList(asTypeName(model.NodeKind))}, {"valid_relationship_types", asList(asTypeName(model.RelationshipKind))},
			{"properties", definitions(types.PropertySection, &own.Properties, &inherited.Properties)},
			{"attributes", rarely(definitions(types.AttributeSection, &own.Attributes, &inherited.Attributes))},
		}}.apply(p)
		p.summary = "" // its control says it
	}
}

func requirementDefinition(t, base *types.Type) layout {
	return func(p *part) {
		own := cmp.Or(t.Requirements.Get(p.name), &types.Requirement{})
		inherited := cmp.Or(base.Requirements.Get(p.name), &types.Requirement{Count: p.dialect.DefaultCount})
		p.note = own.Description
		p.origin = originOf(t, func(owner *types.Type) bool { return slices.Contains(owner.Decl.Requirements, inherited.Decl) })
		relationship := defaulting(nameOfType(inherited.Relationship), asTypeName(model.RelationshipKind))
		if p.dialect.Dollars { // from 2.0 on, a new requirement must name one
			relationship = needed(relationship)
		}
		record{of: dialect.RequirementDefinition, short: "capability", keys: []keyed{
			{"capability", needed(defaulting(nameOfType(inherited.Capability), asTypeName(model.CapabilityKind)))},
			{"node", defaulting(nameOfType(inherited.Node), asTypeName(model.NodeKind))},
			{"relationship", record{of: dialect.Relationship, short: "type", keys: []keyed{{"type", relationship}}}.apply},
			{"count_range", asRange(inherited.Count)},
			{"node_filter", func(p *part) {
				asFilter(p.filterable(own.Node, func(*types.Type) bool { return true }), "SELF", "TARGET")(p)
			}},
			{"description", asText},
		}}.apply(p)
	}
}
