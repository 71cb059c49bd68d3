package studio

import (
	"cmp"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/dialect"
	"libretto/core/form"
	"libretto/core/model"
	"libretto/core/types"
)

// templateOf finds the checked form of a part. One that is about to be added has an empty one.
func templateOf(p *part, table *types.Table[*check.Template], kind model.Kind) *check.Template {
	t := table.Get(p.name)
	if t == nil {
		t = &check.Template{Decl: &model.Template{}, Type: types.Unknown(kind, model.Name{})}
	}
	p.entity, p.note = t.Type, strings.TrimSpace(cmp.Or(t.Decl.Description, t.Type.Decl.Description))
	if p.written != nil {
		p.adders = append(p.adders, deriver(p, kind, t.Decl.Type.Text, true))
	}
	return t
}

// asTypeOf lays out the type of a template, which it may have from the one that it copies.
func asTypeOf(t *check.Template) layout {
	return func(p *part) {
		if p.written == nil {
			needed(defaulting(t.Decl.Type.Text, asTypeName(t.Type.Kind)))(p)
		} else {
			needed(asTypeName(t.Type.Kind))(p)
		}
	}
}

func nodeLayout(p *part) {
	t := templateOf(p, &p.service.Nodes, model.NodeKind)
	record{of: dialect.NodeTemplate, keys: []keyed{
		{"type", asTypeOf(t)},
		{"copy", rarely(func(copied *part) {
			asChoice(slices.DeleteFunc(slices.Collect(p.service.Nodes.Names()), func(name string) bool { return name == p.name }))(copied)
		})},
		{"description", asText},
		{"metadata", rarely(asMetadata("protected"))},
		{"directives", asList(asChoice(dialect.NodeDirectives(p.dialect)))},
		{"count", asCount},
		{"occurrences", rarely(asRange(model.Range{Min: 1, Max: 1}))},
		{"node_filter", described("What a node must be like to be selected.", asFilter([]*types.Type{t.Type}, "SELF"))},
		{"properties", propertyValues(t.Type, t.Decl.Properties, t.Decl.Copy.Text)},
		{"attributes", rarely(assignedValues(t.Type, &t.Type.Attributes, nil, ""))},
		{"requirements", requirementAssignments(t)},
		{"capabilities", collection{known: slices.Collect(t.Type.Capabilities.Names()), each: capabilityAssignment(t.Type)}.apply},
		{"interfaces", interfaceSection(&t.Interfaces, t.Type, true)},
		{"artifacts", artifactSection(&t.Type.Artifacts)},
	}}.apply(p)
	p.leavesLast = true
}

func propertyValues(owner *types.Type, copied []model.Assignment, from string) layout {
	return assignedValues(owner, &owner.Properties, copied, from)
}

// assignedValues lays out the properties or attributes of a template, which may copy some from another.
func assignedValues(owner *types.Type, defined *types.Table[*types.Property], copied []model.Assignment, from string) layout {
	return collection{known: slices.Collect(defined.Names()), each: func(p *part) {
		definition := defined.Get(p.name)
		if definition == nil {
			asExpression(ofSchema(p.name, nil))(p)
			return
		}
		asExpression(definition)(p)
		p.hidden = definition.Fixed && p.written == nil
		p.origin = originOf(owner, func(t *types.Type) bool {
			return slices.Contains(t.Decl.Properties, definition.Decl) || slices.Contains(t.Decl.Attributes, definition.Decl)
		})
		if defined != &owner.Properties {
			p.leaf.field.Required = false
		}
		i := slices.IndexFunc(copied, func(a model.Assignment) bool { return a.Name.Text == p.name })
		if i >= 0 && p.written == nil {
			p.origin, p.leaf.field.Required = from, false
			if !definition.Schema.Secret() {
				p.leaf.field.Default = form.DraftOf(&p.leaf.field, copied[i].Value)
			}
		}
	}}.apply
}

// originOf names the ancestor that defines something, unless that is the type itself.
func originOf(t *types.Type, defines func(*types.Type) bool) string {
	for ancestor := range t.Ancestry() {
		if defines(ancestor) && ancestor.Name != t.Name {
			return shortName(ancestor.Name)
		}
	}
	return ""
}

func capabilityAssignment(node *types.Type) layout {
	return func(p *part) {
		of := types.Unknown(model.CapabilityKind, model.Name{})
		if capability := node.Capabilities.Get(p.name); capability != nil {
			of, p.note = capability.Type, cmp.Or(capability.Description, capability.Type.Decl.Description)
			p.origin = originOf(node, func(t *types.Type) bool { return slices.Contains(t.Decl.Capabilities, capability.Decl) })
		}
		record{of: dialect.CapabilityAssignment, keys: []keyed{
			{"properties", propertyValues(of, nil, "")},
			{"attributes", rarely(assignedValues(of, &of.Attributes, nil, ""))},
			{"directives", rarely(asList(asChoice(dialect.Scopes())))},
		}}.apply(p)
		var values []string
		for key, value := range p.written.Get("properties").Entries() {
			if definition := of.Properties.Get(key.Text); definition != nil && !definition.Schema.Secret() && value.IsScalar() {
				values = append(values, key.Text+" "+value.Text)
			} else {
				values = append(values, key.Text)
			}
		}
		p.noun, p.summary = "capability", cmp.Or(strings.Join(values, ", "), shortName(of.Name))
	}
}

func relationshipKeys(t *check.Template, typeName layout) []keyed {
	return []keyed{
		{"type", typeName},
		{"properties", propertyValues(t.Type, t.Decl.Properties, t.Decl.Copy.Text)},
		{"attributes", rarely(assignedValues(t.Type, &t.Type.Attributes, nil, ""))},
		{"interfaces", interfaceSection(&t.Interfaces, t.Type, true)},
	}
}

func relationshipTemplateLayout(p *part) {
	t := templateOf(p, &p.service.Relationships, model.RelationshipKind)
	record{of: dialect.RelationshipTemplate, keys: relationshipKeys(t, asTypeOf(t))}.apply(p)
}

// asMembers lays out the members of a group or the targets of a policy, and offers those that its type allows.
func asMembers(t *check.Template, candidates []*check.Template) layout {
	return asList(func(p *part) {
		var names []string
		for _, candidate := range candidates {
			if t.Type.Members.Allows(candidate.Type) || candidate.Type.Kind == model.GroupKind {
				names = append(names, candidate.Name)
			}
		}
		asChoice(names)(p)
	})
}

func groupLayout(p *part) {
	t := templateOf(p, &p.service.Groups, model.GroupKind)
	record{of: dialect.Group, keys: []keyed{
		{"type", asTypeOf(t)}, {"description", asText},
		{"members", asMembers(t, p.service.Nodes.Items())},
		{"properties", propertyValues(t.Type, nil, "")},
		{"interfaces", rarely(interfaceSection(&t.Interfaces, t.Type, true))},
	}}.apply(p)
}

func policyLayout(p *part) {
	t := templateOf(p, &p.service.Policies, model.PolicyKind)
	record{of: dialect.Policy, keys: []keyed{
		{"type", asTypeOf(t)}, {"description", asText},
		{"targets", asMembers(t, slices.Concat(p.service.Nodes.Items(), p.service.Groups.Items()))},
		{"properties", propertyValues(t.Type, nil, "")},
		{"triggers", triggerSection(t.Members)},
	}}.apply(p)
}
