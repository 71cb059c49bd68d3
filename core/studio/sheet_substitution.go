package studio

import (
	"slices"
	"strings"

	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/form"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
)

// substitutionLayout maps each member of the substituted node's type to something within the service.
func substitutionLayout(p *part) {
	s, of := p.service, types.Unknown(model.NodeKind, model.Name{})
	if s.Substitution != nil {
		of = s.Substitution.Type
	}
	ports := func(listed bool, members func(*types.Type) []string) layout {
		return collection{known: members(of), listed: listed, each: func(p *part) {
			var offered []syntax.Node
			for _, node := range s.Nodes.Items() {
				for _, member := range members(node.Type) {
					offered = append(offered, edit.Words(node.Name, member))
				}
			}
			asOneOf(offered)(p)
		}}.apply
	}
	// Up to 1.3 an input or output is named within a list.
	parameters := func(members, all *types.Table[*types.Property]) layout {
		return collection{known: slices.Collect(members.Names()), each: func(p *part) {
			var offered []syntax.Node
			for name := range all.Names() {
				if offered = append(offered, edit.Words(name)); p.dialect.Dollars {
					offered[len(offered)-1] = edit.String(name)
				}
			}
			asOneOf(offered)(p)
		}}.apply
	}
	record{of: dialect.Substitution, keys: []keyed{
		{"node_type", needed(asTypeName(model.NodeKind))},
		{"substitution_filter", asFilter([]*types.Type{of}, "SELF")},
		{"properties", parameters(&of.Properties, &s.Inputs)},
		{"attributes", parameters(&of.Attributes, &s.Outputs)},
		{"capabilities", ports(false, func(t *types.Type) []string { return slices.Collect(t.Capabilities.Names()) })},
		{"requirements", ports(p.dialect.Dollars, func(t *types.Type) []string { return slices.Collect(t.Requirements.Names()) })},
		{"interfaces", collection{known: slices.Collect(of.Interfaces.Names()), each: onItsOwn(func(p *part) {
			var operations []string
			if i := of.Interfaces.Get(p.name); i != nil {
				operations = slices.Collect(i.Type.Operations.Names())
			}
			collection{known: operations, each: asChoice(slices.Collect(s.Workflows.Names()))}.apply(p)
			p.noun, p.note = "interface", "The workflow that carries out each operation."
		})}.apply},
	}}.apply(p)
	p.summary = shortName(of.Name)
}

// asOneOf lays out a choice among words or lists of words. Anything else that is written shows as YAML.
func asOneOf(offered []syntax.Node) layout {
	return func(p *part) {
		labels := make([]string, len(offered))
		for i, n := range offered {
			var words []string
			for word := range n.Elements() {
				words = append(words, word.Text)
			}
			labels[i] = n.Text + strings.Join(words, " · ")
		}
		asChoice(labels)(p)
		p.leaf.read = func(n *syntax.Node) *Draft {
			if i := slices.IndexFunc(offered, func(other syntax.Node) bool { return edit.Equal(n, &other) }); i >= 0 {
				return &Draft{Text: labels[i]}
			}
			return &Draft{Text: edit.Inline(n), YAML: true}
		}
		p.leaf.write = func(draft Draft) (*syntax.Node, error) {
			if i := slices.Index(labels, draft.Text); i >= 0 && !draft.YAML {
				return &offered[i], nil
			}
			return form.Writer{}.Write(nil, draft)
		}
	}
}
