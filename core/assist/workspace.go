// Package assist answers an editor's questions about the text of a project: what can be written at a place, what
// a name means, where it is used, and how to rename it. The studio and the language server both ask it.
package assist

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"libretto/core/check"
	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/source"
)

// A Workspace is a set of files in one state. It works out what it is asked for and remembers that, so a change
// of any file needs a new Workspace. It is not safe for concurrent use.
type Workspace struct {
	Source load.Source
	// Main says what the project's main file is, if it has one. Its Cache is read, and never changed.
	Main load.Options
	// Files lists the project's own files, sorted. Only these are searched for references, and renamed in.
	Files func() []string
	// Run, if set, computes the custom functions that plugins implement.
	Run eval.Runner

	views []*view
}

// A view is one checked program. A file that the main program leaves out is the entry of a view of its own.
type view struct {
	options     load.Options
	design      *check.Design
	diagnostics func() diag.List // which resolves the service, at its first call
	lookups     []eval.Lookup
	mentions    []mention // nil until they are asked for
}

func (w *Workspace) open(options load.Options) *view {
	// A load replaces what its cache holds, so each gets a copy of the newest.
	cache := w.Main.Cache
	if len(w.views) > 0 {
		cache = w.views[len(w.views)-1].options.Cache
	}
	if options.Cache = new(load.Cache); cache != nil {
		*options.Cache = *cache
	}
	v := &view{options: options}
	v.design = check.Check(load.Load(w.Source, options), check.Options{Run: w.Run, OnLookup: func(l eval.Lookup) { v.lookups = append(v.lookups, l) }})
	v.diagnostics = sync.OnceValue(func() diag.List {
		_, diagnostics := graph.Validate(v.design)
		return diagnostics
	})
	w.views = append(w.views, v)
	return v
}

// viewOf gives a view in which all of a file is checked.
func (w *Workspace) viewOf(location string) *view {
	if len(w.views) == 0 && w.Main.Entry != "" {
		w.open(w.Main)
	}
	for _, v := range w.views {
		if v.options.Entry == location || v.covers(location) {
			return v
		}
	}
	return w.open(load.Options{Entry: location, SignIn: w.Main.SignIn})
}

// FilesWith lists the project's TOSCA files whose text has a word.
func (w *Workspace) FilesWith(word string) []string {
	return slices.DeleteFunc(slices.Clone(w.Files()), func(location string) bool {
		if !csar.IsDefinition(location) {
			return true
		}
		file, err := w.File(location)
		return err != nil || !strings.Contains(file.Text, word) || !isTOSCA(file)
	})
}

// checkFilesWith sees to it that a view covers each of them.
func (w *Workspace) checkFilesWith(word string) {
	for _, location := range w.FilesWith(word) {
		w.viewOf(location)
	}
}

func (v *view) covers(location string) bool {
	unit := v.unit(location)
	return unit != nil && (unit.File.Service == nil || v.service(unit) != nil)
}

// unit finds the unit that holds a file. The normative types of 1.x are one unit of several files.
func (v *view) unit(location string) *load.Unit {
	program := v.design.Program
	if i := slices.IndexFunc(program.Units, func(u *load.Unit) bool { return u.Location == location }); i >= 0 {
		return program.Units[i]
	}
	if strings.HasPrefix(location, "builtin:normative/") {
		return program.Normative
	}
	return nil
}

func (v *view) services() []*check.Service {
	return append([]*check.Service{v.design.Service}, v.design.Substitutes...)
}

// service gives the checked service template of a unit, or nil.
func (v *view) service(unit *load.Unit) *check.Service {
	for _, s := range v.services() {
		if s.Unit == unit {
			return s
		}
	}
	return nil
}

// File gives the text of a file as it is checked. It may be a download, or lie in a built-in profile.
func (w *Workspace) File(location string) (*source.File, error) {
	for _, v := range w.views {
		if unit := v.unit(location); unit != nil && unit.Location == location {
			return unit.File.Source, nil
		}
	}
	read := w.Source.Read
	if load.IsBuiltin(location) {
		read = load.ReadBuiltin
	}
	data, err := read(location)
	if err != nil {
		return nil, errors.Join(errors.New("cannot read "+location), err)
	}
	return source.NewFile(location, data), nil
}

// IsTOSCA tells a file that is meant as TOSCA, however broken, from other YAML.
func (w *Workspace) IsTOSCA(location string) bool {
	file, err := w.File(location)
	return err == nil && isTOSCA(file)
}

func isTOSCA(file *source.File) bool {
	return slices.ContainsFunc([]string{"tosca_definitions_version", "node_templates:", "node_types:"}, func(word string) bool {
		return strings.Contains(file.Text, word)
	})
}

// Diagnostics gives what is wrong with the program that a file belongs to, in that file and in the others.
func (w *Workspace) Diagnostics(location string) diag.List { return w.viewOf(location).diagnostics() }

// Cache gives the parsed files, for the Main of the next Workspace.
func (w *Workspace) Cache() *load.Cache {
	if len(w.views) == 0 {
		return w.Main.Cache
	}
	return w.views[0].options.Cache
}

// Owns reports whether a file is one of the project's own.
func (w *Workspace) Owns(location string) bool {
	_, found := slices.BinarySearch(w.Files(), location)
	return found
}

// with gives a Workspace in which some files have other text.
func (w *Workspace) with(texts load.Memory) *Workspace {
	main := w.Main
	main.Cache = w.Cache()
	return &Workspace{Source: overlay{w.Source, texts}, Main: main, Files: w.Files, Run: w.Run}
}

type overlay struct {
	load.Source
	texts load.Memory
}

func (o overlay) Read(location string) ([]byte, error) {
	if data, found := o.texts[location]; found {
		return data, nil
	}
	return o.Source.Read(location)
}

func (o overlay) Origin(location string) string { return load.Origin(o.Source, location) }
