package studio

import (
	"slices"
	"sort"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/load"
	"libretto/core/source"
)

func (a *analysis) problems() []Problem { return a.problemsOf(a.diagnostics) }

func (a *analysis) problemsOf(diagnostics diag.List) []Problem {
	problems := make([]Problem, len(diagnostics))
	for i, report := range diagnostics.Reports() {
		d := diagnostics[i]
		problems[i] = Problem{Report: report, Range: rangeOf(d.Span), Node: a.nodeAround(d.Span)}
		if d.Fix != nil && !slices.ContainsFunc(d.Fix.Edits, a.outsideProject) {
			problems[i].Remedy = &Remedy{Title: d.Fix.Title, Changes: changesOf(d.Fix.Edits)}
		}
	}
	return problems
}

// outsideProject reports whether an edit concerns a download, an archive's member or a built-in profile.
func (a *analysis) outsideProject(e source.Edit) bool {
	_, read := a.design.Program.Files[e.Span.File.Name]
	return !read || load.HasScheme(e.Span.File.Name)
}

// nodeAround names the node template in whose text a span lies, if there is one.
func (a *analysis) nodeAround(span source.Span) string {
	nodes := a.design.Service.Nodes.Items()
	after := sort.Search(len(nodes), func(i int) bool { return nodes[i].Decl.Name.Span.Start > span.Start })
	if after > 0 && extent(nodes[after-1]).Contains(span) {
		return nodes[after-1].Name
	}
	return ""
}

// extent is the text of a template, from its name to its end.
func extent(t *check.Template) source.Span {
	span := t.Decl.Name.Span
	span.End = max(span.End, t.Decl.Syntax.Span.End)
	return span
}
