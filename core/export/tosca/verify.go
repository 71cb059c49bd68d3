package tosca

import (
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/value"
)

// verify resolves what has been written, and fails unless that gives the same graph.
func (w *writer) verify() {
	files := load.Memory{}
	for _, f := range w.Files() {
		if _, taken := files[f.Path]; taken {
			w.Fail(export.Place{Name: "the artifact " + f.Path}, "the export has a file of that name itself")
			return
		}
		files[f.Path] = f.Data
	}
	design := check.Check(load.Load(files, load.Options{Entry: mainFile}), check.Options{})
	inputs := map[string]value.Value{}
	for _, p := range design.Service.Inputs.Items() {
		inputs[p.Name] = p.Schema.Unknown()
	}
	flat, found := graph.Resolve(design, graph.Options{Inputs: inputs})
	for _, d := range found {
		if d.Severity == diag.Error {
			w.Fail(w.placeOf(design, d), "TOSCA 2.0 would not accept it: %s", d.Message)
		}
	}
	for _, n := range w.nodes {
		if !w.Failed() && !w.isSame(n, flat.Node(n.ID)) {
			w.Fail(export.At(&n.Entity), "in TOSCA 2.0 it would have other properties or relationships")
		}
	}
}

// placeOf finds the node in whose template a diagnostic lies.
func (w *writer) placeOf(flat *check.Design, d diag.Diagnostic) export.Place {
	for _, t := range flat.Service.Decl.Nodes {
		if n := w.Graph.Node(t.Name.Text); n != nil && t.Name.Span.Start <= d.Span.Start && d.Span.End <= t.Syntax.Span.End {
			return export.At(&n.Entity)
		}
	}
	return export.Place{Name: "the service"}
}

func (w *writer) isSame(n, flat *graph.Node) bool {
	if flat == nil || len(flat.Relationships) < len(n.Relationships) {
		return false
	}
	for name, v := range w.Properties(&n.Entity).Entries() {
		if v.IsKnown() && !value.Equal(v, flat.Properties().Get(name)) && v.Text() != flat.Properties().Get(name).Text() {
			return false
		}
	}
	type edge struct {
		requirement, target string
		ordered             bool
	}
	edges := map[edge]bool{}
	for _, r := range flat.Relationships {
		edges[edge{r.Requirement, r.Target.ID, r.Ordered}] = true
	}
	return !slices.ContainsFunc(n.Relationships, func(r *graph.Relationship) bool { return !edges[edge{r.Requirement, r.Target.ID, r.Ordered}] })
}
