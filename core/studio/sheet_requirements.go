package studio

import (
	"cmp"
	"slices"

	"libretto/core/check"
	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/form"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
)

const unconnected = "Connect to…"

// requirementAssignments has a row for each assignment, and an empty one for each requirement that takes another.
func requirementAssignments(t *check.Template) layout {
	return func(p *part) {
		var rows []string
		for _, r := range t.Type.Requirements.Items() {
			var written int64
			for item := range p.written.Elements() {
				if item.Get(r.Name) != nil {
					written++
				}
			}
			for range max(written, min(written+1, r.Count.Max)) {
				rows = append(rows, r.Name)
			}
		}
		collection{listed: true, repeats: true, known: rows, each: func(p *part) { requirementAssignment(p, t) }}.apply(p)
	}
}

// assignmentOf finds the checked form of a row: what is written there, or else what the definition implies.
func assignmentOf(p *part, t *check.Template) *check.Assignment {
	for _, a := range t.Requirements {
		if p.key != nil && a.Decl != nil && a.Decl.Name.Span == p.key.Span && a.Definition != nil && a.Relationship != nil {
			return a
		}
	}
	if definition := t.Type.Requirements.Get(p.name); definition != nil {
		return p.design.Implicit(definition)
	}
	return nil
}

func requirementAssignment(p *part, t *check.Template) {
	a := assignmentOf(p, t)
	if a == nil {
		asYAML(p)
		return
	}
	p.noun, p.note = "requirement", cmp.Or(a.Definition.Description, "Needs "+wants(a.Definition)+".")
	p.origin = originOf(t.Type, func(owner *types.Type) bool { return slices.Contains(owner.Decl.Requirements, a.Definition.Decl) })
	fits := func(node *types.Type) bool {
		if node == nil {
			return false
		}
		_, mismatch := check.DemandOf(a.Definition).Capabilities(t.Type, node)
		return mismatch == nil
	}
	record{of: dialect.RequirementAssignment, short: "node", keys: []keyed{
		{"node", func(target *part) {
			var nodes []string
			for _, node := range p.service.Nodes.Items() {
				if node != t && t.Accepts(p.name, node) == nil {
					nodes = append(nodes, node.Name)
				}
			}
			asChoice(nodes)(target)
			field := &target.leaf.field
			field.Others = &form.ChoiceGroup{Label: "Any node of a type", Choices: p.typeNames(model.NodeKind, fits)}
			if field.Unset = unconnected; p.step == p.name {
				if p.written.Get("node_filter") != nil {
					field.Unset = "Any that passes the filter"
				}
				if slices.ContainsFunc(slices.Collect(p.written.Get("directives").Elements()), func(n *syntax.Node) bool { return n.Text == check.External }) {
					field.Unset = "Left to deployment"
				}
				field.Unset = cmp.Or(p.matchOf(t, p.name), field.Unset)
				field.Required = a.Definition.Count.Min > 0 && field.Unset == unconnected
			}
		}},
		{"capability", func(p *part) {
			var names []string
			if node := targetType(a); node != nil {
				names = slices.Collect(node.Capabilities.Names())
			}
			asChoice(names)(p)
			p.leaf.field.Others = &form.ChoiceGroup{Label: "Any capability of a type",
				Choices: p.typeNames(model.CapabilityKind, func(c *types.Type) bool { return c.Is(a.Definition.Capability) })}
		}},
		{"relationship", func(p *part) {
			typeName := func(p *part) {
				defaulting(a.Definition.Relationship.Name, asSubtype(model.RelationshipKind, a.Definition.Relationship))(p)
				p.leaf.field.Others = &form.ChoiceGroup{Label: "Relationship templates", Choices: slices.Collect(p.service.Relationships.Names())}
			}
			record{of: dialect.Relationship, short: "type", keys: relationshipKeys(a.Relationship, typeName)}.apply(p)
			p.noun, p.entity = "relationship", a.Relationship.Type
			p.ends = []route{{path: edit.ToEnd(p.dialect, "SOURCE"), of: t.Type, given: t.Values}}
			if target := targetType(a); target != nil {
				p.ends = append(p.ends, route{path: edit.ToEnd(p.dialect, "TARGET"), of: target})
			}
		}},
		{"count", asCount},
		{"occurrences", asRange(a.Definition.Count)},
		{"optional", asFlag("false")},
		{"allocation", rarely(func(p *part) {
			of := cmp.Or(a.Capability, &types.Type{})
			collection{known: slices.Collect(of.Properties.Names()), each: func(p *part) {
				asExpression(ofSchema(p.name, cmp.Or(of.Properties.Get(p.name), &types.Property{}).Schema))(p)
			}}.apply(p)
		})},
		{"directives", asList(asChoice(dialect.Scopes()))},
		{"node_filter", func(p *part) {
			asFilter(p.filterable(targetType(a), fits), "SELF", "TARGET")(p)
			p.note = "What a node must be like to be matched."
		}},
	}}.apply(p)
}

func targetType(a *check.Assignment) *types.Type {
	if a.Target != nil {
		return a.Target.Type
	}
	return a.Node
}

// filterable lists the types whose properties a filter may test: the one that is demanded, and those of the nodes that fit.
func (d *document) filterable(demanded *types.Type, fits func(*types.Type) bool) []*types.Type {
	var all []*types.Type
	if demanded != nil {
		all = append(all, demanded)
	}
	for _, node := range d.service.Nodes.Items() {
		if !slices.Contains(all, node.Type) && node.Type.Is(demanded) && fits(node.Type) {
			all = append(all, node.Type)
		}
	}
	return all
}

// matchOf says which node the resolver chose for a requirement whose target the text does not name.
func (a *analysis) matchOf(t *check.Template, requirement string) string {
	for _, node := range a.graph.Nodes {
		for _, r := range node.Relationships {
			if node.Template == t && r.Requirement == requirement && r.Assignment.Target == nil && r.Target != nil {
				return r.Target.ID + " (matched)"
			}
		}
	}
	return ""
}
