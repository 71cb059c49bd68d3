package assist

import (
	"fmt"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/edit"
	"libretto/core/source"
)

const formerKey = "renamed_from"

// Deployed gives the test that Rename needs, from the ids of deployed nodes, such as web[0] or outer/inner.
func Deployed(ids []string) func(node string) bool {
	return func(node string) bool {
		return slices.ContainsFunc(ids, func(id string) bool {
			return strings.Contains("/"+id+"/", "/"+node+"/") || strings.Contains("/"+id, "/"+node+"[")
		})
	}
}

// withFormerName adds to the edits of a rename those that keep the node's renamed_from true.
func (w *Workspace) withFormerName(edits []source.Edit, symbol *Symbol, to string, deployed bool) ([]source.Edit, error) {
	location := symbol.Span.File.Name
	v := w.viewOf(location)
	service := v.service(v.unit(location))
	node := service.Nodes.Get(symbol.Name)
	for _, other := range service.Nodes.Items() {
		if other != node && slices.Contains(other.Decl.FormerNames(), to) {
			return nil, fmt.Errorf("%q was renamed from %q, and this node would take over what is deployed under that name", other.Name, to)
		}
	}
	former := slices.DeleteFunc(node.Decl.FormerNames(), func(name string) bool { return name == to })
	if deployed && !slices.Contains(former, node.Name) {
		former = append(former, node.Name)
	}
	if slices.Equal(former, node.Decl.FormerNames()) {
		return edits, nil
	}

	more, err := stateFormerNames(service, node, former)
	overlaps := func(a source.Edit) bool {
		return slices.ContainsFunc(edits, func(b source.Edit) bool {
			return b.Span.File.Name == location && a.Span.Start < b.Span.End && b.Span.Start < a.Span.End
		})
	}
	if err == nil && slices.ContainsFunc(more, overlaps) {
		err = edit.ErrEntangled
	}
	if err != nil {
		return nil, fmt.Errorf("%q is deployed, and %s could not be written: %w", node.Name, formerKey, err)
	}
	return append(edits, more...), nil
}

func stateFormerNames(service *check.Service, node *check.Template, former []string) ([]source.Edit, error) {
	file := service.Unit.File
	path := edit.Path{service.Decl.Name.Text, "node_templates", node.Name}
	template := *node.Decl.Syntax
	if template.Get("metadata") == nil && node.Decl.Metadata != nil { // its own would hide what it copies
		template = edit.With(template, edit.Path{"metadata"}, *node.Decl.Metadata)
	}
	switch within := (edit.Path{"metadata", formerKey}); len(former) {
	case 0:
		template = edit.Without(template, within)
	case 1:
		template = edit.With(template, within, edit.String(former[0]))
	default:
		template = edit.With(template, within, edit.Words(former...))
	}
	return edit.Design{File: file}.Rewrite(edit.With(*file.Syntax, path, template))
}
