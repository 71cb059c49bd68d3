package assist

import (
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/dialect"
	"libretto/core/source"
)

// retypedNode is only reported while editing, since it takes an earlier text to see it.
var retypedNode = &diag.Code{Name: "retyped-node", Level: diag.Advisory}

// maxRetyped bounds the work, as each fix reads the whole file again.
const maxRetyped = 10

// A Listed is a node template as an earlier text had it.
type Listed struct{ Name, Type string }

// Roster lists the node templates of a text, in order.
func Roster(text string) []Listed {
	var all []Listed
	if file, _ := dialect.Read(source.NewFile("", []byte(text))); file.Service != nil {
		for _, node := range file.Service.Nodes {
			all = append(all, Listed{node.Name.Text, node.Type.Text})
		}
	}
	return all
}

// Retyped is the function of that name, for the service of a file.
func (w *Workspace) Retyped(location string, earlier []Listed, isDeployed func(node string) bool) diag.List {
	v := w.viewOf(location)
	return Retyped(v.service(v.unit(location)), v.diagnostics(), [][]Listed{earlier}, isDeployed)
}

// Retyped warns of each node template that seems to be a deployed one whose name was changed by hand: it is new, and
// has the type and the place of one that is gone. The fix writes renamed_from, and mends the mistakes that are its old name.
func Retyped(service *check.Service, mistakes diag.List, earlier [][]Listed, isDeployed func(node string) bool) diag.List {
	if service == nil {
		return nil
	}
	var found diag.Collector
	room := maxRetyped
	settled := map[string]bool{} // old names that are claimed, and new ones that have been warned of
	for _, node := range service.Nodes.Items() {
		for _, name := range node.Decl.FormerNames() {
			settled[name] = true
		}
	}
	for _, roster := range earlier {
		// A place is known by the last name before it that both texts have.
		type place struct{ after, nodeType string }
		gone, had, after := map[place][]string{}, map[string]bool{}, ""
		for _, old := range roster {
			if had[old.Name] = true; service.Nodes.Has(old.Name) {
				after = old.Name
			} else if at := (place{after, old.Type}); !settled[old.Name] {
				gone[at] = append(gone[at], old.Name)
			}
		}
		after = ""
		for _, node := range service.Nodes.Items() {
			if had[node.Name] {
				after = node.Name
				continue
			}
			at := place{after, node.Decl.Type.Text}
			if len(gone[at]) == 0 || settled[node.Name] || slices.ContainsFunc(node.Decl.FormerNames(), func(name string) bool { return had[name] }) {
				continue
			}
			was := gone[at][0]
			if gone[at] = gone[at][1:]; room > 0 && isDeployed(was) {
				settled[was], settled[node.Name] = true, true
				room--
				warnOfRetyping(&found, service, mistakes, node, was)
			}
		}
	}
	return found.List()
}

func warnOfRetyping(found *diag.Collector, service *check.Service, mistakes diag.List, node *check.Template, was string) {
	warning := found.Add(retypedNode, node.Decl.Name.Span, "%q may be deployed; unless %q has %s, it is deleted and made again under that name", was, node.Name, formerKey)
	edits, err := stateFormerNames(service, node, append(node.Decl.FormerNames(), was))
	if err != nil {
		return
	}
	name := node.Decl.Name.Span
	for _, d := range mistakes {
		overlaps := func(e source.Edit) bool { return e.Span.Start < d.Span.End && d.Span.Start < e.Span.End }
		if d.Severity == diag.Error && d.Span.File == name.File && strings.Trim(d.Span.Text(), `"'`) == was && !slices.ContainsFunc(edits, overlaps) {
			edits = append(edits, source.Edit{Span: d.Span, Text: name.Text()})
		}
	}
	warning.Offer("Keep what runs as "+was, edits...)
}
