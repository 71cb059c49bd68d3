package upgrade

import (
	"path"
	"slices"

	"libretto/core/check"
	"libretto/core/edit"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
)

func (t *translator) typeDefinition(definition *model.Type) {
	t.schema(&definition.Schema, definition.Syntax)
	t.properties(definition.Properties, definition.Attributes)
	t.interfaces(append([]*model.Interface{&definition.Interface}, definition.Interfaces...))
	t.triggers(definition.Triggers)
	if definition.Name.Text == "tosca.groups.Root" { // groups have had no interfaces since 1.3
		t.remove(definition.Syntax, "interfaces")
	}
	for _, c := range definition.Capabilities {
		t.remove(c.Syntax, "occurrences") // it limits nothing
		t.properties(c.Properties, c.Attributes)
	}
	for _, r := range definition.Requirements {
		t.requirement(r, t.design.Types.Of(definition))
	}
}

func (t *translator) properties(lists ...[]*model.Property) {
	for _, p := range slices.Concat(lists...) {
		if p.Mapping != nil {
			t.steps(p.Mapping, p.Mapping.Syntax)
		}
		if !p.Short {
			t.schema(&p.Schema, p.Syntax)
		}
	}
}

func (t *translator) schema(s *model.Schema, holder *syntax.Node) {
	if s == nil {
		return
	}
	for clause := range holder.Get("constraints").Elements() {
		if key, _ := clause.Entry("schema"); key != nil {
			t.note(key.Span, "TOSCA 2.0 has no schema constraint, so it was left out")
		}
	}
	if len(s.Validation) == 0 {
		t.remove(holder, "constraints")
	} else {
		r := renderer{translator: t, self: "SELF", isRange: s.Type.Text == "range" || holder.Get("derived_from").IsScalar() && holder.Get("derived_from").Text == "range"}
		t.set(holder, "constraints", "validation", r.all(s.Validation))
	}
	t.schema(s.Key, holder.Get("key_schema"))
	t.schema(s.Entry, holder.Get("entry_schema"))
}

// requirement writes out what a 1.x definition implies: exactly one relationship, of the root type.
func (t *translator) requirement(r *model.Requirement, owner *types.Type) {
	t.filter(r.Syntax, "node_filter", r.Filter)
	if r.Relationship != nil {
		t.interfaces(r.Relationship.Interfaces)
	}
	if owner.Parent != nil && owner.Parent.Requirements.Has(r.Name.Text) {
		return
	}
	var implied []string
	if r.Relationship == nil {
		implied = append(implied, "relationship: tosca.relationships.Root")
	}
	if r.Count.Span.File == nil {
		implied = append(implied, "count_range: [ 1, 1 ]")
	}
	if span := r.Syntax.Span; r.Syntax.Kind == syntax.String {
		t.replace(t.span(span.Start, span.Start), "{ capability: ")
		t.replace(t.span(span.End, span.End), ", "+implied[0]+", "+implied[1]+" }")
		return
	}
	for _, entry := range implied {
		t.addEntry(r.Syntax, entry)
	}
}

func (t *translator) interfaces(all []*model.Interface) {
	for _, i := range all {
		t.inputs(i.Inputs)
		for _, op := range slices.Concat(i.Operations, i.Notifications) {
			t.inputs(op.Inputs)
			t.properties(op.Outputs)
			if im := op.Implementation; len(op.Outputs) > 0 && im != nil && im.Primary != nil && path.Ext(im.Primary.File.Word()) == ".sh" {
				t.note(im.Primary.File.Span(), "this script exports its outputs as variables; in TOSCA 2.0 it must print them as a JSON or YAML map")
			}
		}
	}
}

// inputs makes a default of each value that is given again, since in 2.0 a value is final.
func (t *translator) inputs(all []*model.Property) {
	t.properties(all)
	for _, p := range all {
		key, _ := p.Syntax.Entry("value")
		switch span := p.Syntax.Span; {
		case !t.overridden[p]:
		case !p.Short && p.Default == nil:
			t.replace(key.Span, "default")
		case p.Short && p.Syntax.Style != syntax.Block:
			t.replace(t.span(span.Start, span.Start), "{ default: ")
			t.replace(t.span(span.End, span.End), " }")
		case p.Short:
			wrapped := edit.Map(edit.String("default"), renderer{translator: t, self: "SELF"}.expr(p.Value))
			t.replaceEntry(&syntax.Node{Span: p.Name.Span}, p.Syntax, p.Name.Span.Text()+": "+edit.Inline(&wrapped))
		}
	}
}

func (m *meanings) findOverridden() {
	visit := func(table *types.Table[*types.Property]) {
		for _, p := range table.Items() {
			for given := false; p != nil; p = p.Parent {
				m.overridden[p.Decl] = m.overridden[p.Decl] || given && p.Decl.Value != nil
				given = given || p.Decl.Value != nil || p.Decl.Default != nil
			}
		}
	}
	var interfaces []*types.Interface
	for _, t := range m.design.Types.All {
		interfaces = append(interfaces, t.Interfaces.Items()...)
	}
	for _, s := range append([]*check.Service{m.design.Service}, m.design.Substitutes...) {
		for _, t := range s.Nodes.Items() {
			interfaces = append(interfaces, t.Interfaces.Items()...)
			for _, a := range t.Requirements {
				interfaces = append(interfaces, a.Relationship.Interfaces.Items()...)
			}
		}
	}
	for _, i := range interfaces {
		visit(&i.Type.Inputs)
		for _, op := range i.Type.Operations.Items() {
			visit(&op.Inputs)
		}
	}
}
