package assist

import (
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/edit"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/types"
)

// A Fix mends a diagnostic.
type Fix struct {
	diag.Fix
	Mends diag.Diagnostic
}

// Fixes lists the ways to mend what is wrong between two offsets of a file: the checker's own, and those that
// are worth working out only when someone asks.
func (w *Workspace) Fixes(location string, from, to int) []Fix {
	v := w.viewOf(location)
	var all []Fix
	costly := 10 // each reads the whole file again, and the range may be all of it
	for _, d := range v.diagnostics() {
		if d.Span.File == nil || d.Span.File.Name != location || d.Span.End < from || to < d.Span.Start {
			continue
		}
		fixes := []*diag.Fix{d.Fix}
		if costly--; costly >= 0 {
			fixes = append(fixes, v.declareInput(d), v.supplyByInput(d))
		}
		for _, fix := range fixes {
			if fix != nil && !slices.ContainsFunc(fix.Edits, func(e source.Edit) bool { return !w.Owns(e.Span.File.Name) }) {
				all = append(all, Fix{*fix, d})
			}
		}
	}
	return all
}

// declareInput mends a call of get_input that names none.
func (v *view) declareInput(d diag.Diagnostic) *diag.Fix {
	unit := v.design.Program.UnitOf(d.Span)
	s := v.service(unit)
	i := slices.IndexFunc(unit.File.Reads, func(call *model.Expr) bool {
		return call.Func == "get_input" && len(call.Args) == 1 && call.Args[0].Span() == d.Span
	})
	if d.Code != diag.UnknownName || s == nil || s.Decl.Syntax == nil || i < 0 {
		return nil
	}
	call := unit.File.Reads[i]
	var schema *types.Schema
	if j := slices.IndexFunc(v.design.Flows, func(f check.Flow) bool { return f.Expr == call }); j >= 0 {
		schema = v.design.Flows[j].Schema
	}
	name := call.Args[0].Word()
	return rewritten(s, "Declare the input "+name, v.withInput(s, name, schema))
}

// supplyByInput mends a node template that lacks a required property.
func (v *view) supplyByInput(d diag.Diagnostic) *diag.Fix {
	s := v.service(v.design.Program.UnitOf(d.Span))
	if d.Code != diag.MissingValue || s == nil || len(d.Related) == 0 {
		return nil
	}
	for _, node := range s.Nodes.Items() {
		for _, p := range node.Type.Properties.Items() {
			name := node.Name + "_" + p.Name
			if node.Decl.Name.Span != d.Span || p.Decl.Name.Span != d.Related[0].Span || s.Inputs.Has(name) {
				continue
			}
			call := edit.Call(s.Unit.File.Dialect, "get_input", edit.String(name))
			path := edit.Path{s.Decl.Name.Text, "node_templates", node.Name, "properties", p.Name}
			return rewritten(s, "Take "+p.Name+" from a new input", edit.With(v.withInput(s, name, p.Schema), path, call))
		}
	}
	return nil
}

func (v *view) withInput(s *check.Service, name string, schema *types.Schema) syntax.Node {
	if schema == nil || schema.Type == nil {
		schema = types.Primitive("string")
	}
	return edit.With(*s.Unit.File.Syntax, edit.Path{s.Decl.Name.Text, "inputs", name}, SchemaSyntax(v.design.Types, s.Unit, schema))
}

// SchemaSyntax writes a schema with the names that its types, or else their nearest ancestors, have in a file.
func SchemaSyntax(universe *types.Universe, unit *load.Unit, schema *types.Schema) syntax.Node {
	written := edit.Map()
	if schema == nil || schema.Type == nil {
		return written
	}
	for ancestor := range schema.Type.Ancestry() {
		for name := range universe.Names(model.DataKind, unit.File.Name) {
			if t := universe.Find(model.DataKind, model.Name{Text: name, Span: unit.File.Name.Span}); written.Len() == 0 && t != nil && t.Same(ancestor) {
				written = edit.Map(edit.String("type"), edit.String(name))
			}
		}
	}
	if schema.Type.Unit == nil && !schema.IsRange() { // a type of the design's has its own entry schema
		if entry := SchemaSyntax(universe, unit, schema.Entry()); entry.Len() > 0 {
			written = edit.With(written, edit.Path{"entry_schema"}, entry)
		}
	}
	return written
}

func rewritten(s *check.Service, title string, want syntax.Node) *diag.Fix {
	edits, err := edit.Design{File: s.Unit.File}.Rewrite(want)
	if err != nil {
		return nil
	}
	return &diag.Fix{Title: title, Edits: edits}
}
