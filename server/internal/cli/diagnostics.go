package cli

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/source"
	"libretto/server/internal/sources"
)

// failure is an error as a diagnostic, for output that programs read.
func failure(err error) diag.List {
	var c diag.Collector
	c.Add(diag.CommandFailed, source.Span{}, "%v", err)
	return c.List()
}

// printDiagnostics writes diagnostics for people, on standard error.
func (a *app) printDiagnostics(src *sources.Source, list diag.List) error {
	return fromHere(src, list).WriteText(a.stderr)
}

// verdict is the error of a command whose diagnostics have been printed.
func verdict(list diag.List) error {
	if list.HasErrors() {
		return errReported
	}
	return nil
}

// fromHere names files from the working directory, as terminals and code
// scanners expect, where the core names them from the source's root.
func fromHere(src *sources.Source, list diag.List) diag.List { return renamed(list, src.Display) }

func renamed(list diag.List, nameOf func(location string) string) diag.List {
	files := map[*source.File]*source.File{}
	move := func(span *source.Span) {
		if span.File == nil {
			return
		}
		if files[span.File] == nil {
			files[span.File] = &source.File{Name: nameOf(span.File.Name), Text: span.File.Text}
		}
		span.File = files[span.File]
	}
	list = slices.Clone(list)
	for i := range list {
		d := &list[i]
		move(&d.Span)
		d.Related = slices.Clone(d.Related)
		for j := range d.Related {
			move(&d.Related[j].Span)
		}
		if d.Fix != nil {
			d.Fix = &diag.Fix{Title: d.Fix.Title, Edits: slices.Clone(d.Fix.Edits)}
			for j := range d.Fix.Edits {
				move(&d.Fix.Edits[j].Span)
			}
		}
	}
	return list
}
