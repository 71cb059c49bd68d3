// Package studio is the language service behind the editor, the canvas and the order form. It holds a project's
// files, checks them as they change, and describes the result in messages that a view can show as they are.
package studio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"libretto/core/assist"
	"libretto/core/catalog"
	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/source"
	"libretto/core/syntax"
)

// A Service implements API for one project. It is not safe for concurrent use.
type Service struct {
	// Run, if set, computes the custom functions that plugins implement.
	Run eval.Runner

	files files
	cache load.Cache
	// good is the last analysis of a well-formed entry file. It answers questions while the text is broken.
	good   *analysis
	broken bool
	drawn  Canvas // of good
	// workspace answers the text editor, for the text as it is.
	workspace *assist.Workspace
}

// An analysis is what is known of one state of the project.
type analysis struct {
	design      *check.Design
	graph       *graph.Graph
	diagnostics diag.List
	tried       *trial      // the last preview
	paths       load.Memory // all the files of the project
}

// New makes a Service without files.
func New() *Service {
	s := &Service{files: newFiles()}
	s.workspace = s.assisted(load.Options{})
	return s
}

// Update implements API.
func (s *Service) Update(update Update) (Snapshot, error) {
	s.files.apply(update)
	s.broken = true // until the check is through, what is known belongs to other text

	// The canvas may show a substitute, which is then the entry.
	others := slices.DeleteFunc(slices.Clone(update.Others), func(other string) bool { return other == update.Entry })
	options := load.Options{Entry: update.Entry, Others: others, Cache: &s.cache}
	s.workspace = s.assisted(options)
	program := catalog.Load(published{&s.files}, options)
	a := &analysis{paths: s.files.Memory, design: check.Check(program, check.Options{Run: s.Run})}
	a.graph, a.diagnostics = graph.Validate(a.design)
	if flavours := catalog.CheckFlavours(a.design); len(flavours) > 0 {
		a.diagnostics = diag.Merge(a.diagnostics, flavours)
	}

	snapshot := Snapshot{Problems: a.problems(), Wanted: s.files.wanted}
	if a.wellFormed() {
		s.good, s.broken = a, false
		canvas := *a.canvas()
		snapshot.Canvas, snapshot.Extents = new(canvas), a.extents()
		if update.Brief {
			snapshot.abridge(s.drawn)
		}
		s.drawn = canvas
	}
	return snapshot, nil
}

func (a *analysis) wellFormed() bool {
	entry := a.design.Program.Entry.File
	return entry.Syntax.Is(syntax.Map) && !slices.ContainsFunc(a.diagnostics, func(d diag.Diagnostic) bool {
		return d.Span.File == entry.Source && (d.Code == diag.YAMLSyntax || d.Code == diag.DuplicateKey || d.Code == diag.BadAlias)
	})
}

var errBroken = errors.New("the text is not valid YAML; correct that first")

// current gives the analysis of the present text, which edits and orders must be based on.
func (s *Service) current() (*analysis, error) {
	if s.broken || s.good == nil {
		return nil, errBroken
	}
	return s.good, nil
}

// shown finds a node template of the last good picture, or gives nil.
func (s *Service) shown(name string) *check.Template {
	if s.good == nil {
		return nil
	}
	return s.good.design.Service.Nodes.Get(name)
}

func (a *analysis) node(name string) (*check.Template, error) {
	if t := a.design.Service.Nodes.Get(name); t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("there is no node template %q", name)
}

func rangeOf(span source.Span) Range {
	if span.File == nil {
		return Range{}
	}
	return Range{span.File.UTF16(span.Start), span.File.UTF16(span.End)}
}

func changesOf(edits []source.Edit) []Change {
	changes := make([]Change, len(edits))
	for i, e := range edits {
		changes[i] = Change{File: e.Span.File.Name, Range: rangeOf(e.Span), Text: e.Text}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Or(a.From-b.From, a.To-b.To) })
	return changes
}
