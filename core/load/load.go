// Package load reads a TOSCA file with all that it imports, and says what each name means in each file.
package load

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"

	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/core/dialect"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/value"
)

// The limits on one program.
const (
	MaxFiles = 5000
	MaxBytes = 256 << 20
)

// Options say what to load.
type Options struct {
	Entry  string   // the location of the main file
	Others []string // files whose service templates may be substituted for nodes
	Cache  *Cache   // may be nil
	// SignIn, if set, is told the credential of a 1.x repository before anything is imported from its folder.
	SignIn func(folder string, credential value.Value)
}

// A Program is a main file with everything that it needs.
type Program struct {
	Entry       *Unit // never nil; empty if the file could not be read
	Others      []*Unit
	Units       []*Unit // all files, each after those that it imports
	Normative   *Unit   // the types that 1.x files see, or nil if there is no such file
	Diagnostics diag.List
	// Files holds what was read from the Source. Loading from it gives the same program.
	Files Memory

	src      Source
	ignored  diag.List // what is wrong in the service templates that are only imported
	archives map[string]Memory
	byFile   map[*source.File]*Unit
}

// A Unit is one loaded file.
type Unit struct {
	Location string
	File     *model.File
	Imports  []Import
	Profile  string // the profile that it belongs to (§6.7.1), or ""
	Builtin  bool

	origin  string // where a download came from, if it was redirected
	root    string // the location at which an import that starts with / starts
	own     map[key]*Declaration
	lookups map[key]Found
}

// Redirecting is a Source that can say from which URL a download came in the end. Its references start there.
type Redirecting interface {
	Origin(location string) string
}

// Origin gives the URL from which a source's download came in the end. Any other location is its own origin.
func Origin(src Source, location string) string {
	if redirecting, ok := src.(Redirecting); ok {
		return redirecting.Origin(location)
	}
	return location
}

// An Import is one that was followed. Its Unit is nil if that failed.
type Import struct {
	Decl *model.Import
	Unit *Unit
}

// A Cache spares parsing the files, and the parts of files, that have not changed. The zero value is ready to use; it is not
// safe for concurrent use.
type Cache struct{ files map[string]*parsed }

type parsed struct {
	data  []byte
	file  *model.File
	diags diag.List
	memo  *syntax.Memo
}

func parse(location string, data []byte, memo *syntax.Memo) *parsed {
	file, diags := dialect.Reread(source.NewFile(location, data), memo)
	return &parsed{data, file, diags, memo}
}

type loader struct {
	*Program
	signIn func(folder string, credential value.Value)
	cache  *Cache
	used   map[string]*parsed
	units  map[string]*Unit
	size   int
	diags  diag.Collector
}

// Load reads a program. It goes on past every mistake.
func Load(src Source, opt Options) *Program {
	l := &loader{
		Program: &Program{Files: Memory{}, src: src, archives: map[string]Memory{}, byFile: map[*source.File]*Unit{}},
		signIn:  opt.SignIn, cache: opt.Cache, used: map[string]*parsed{}, units: map[string]*Unit{},
	}
	l.Entry = l.loadRoot(opt.Entry)
	for _, location := range opt.Others {
		l.Others = append(l.Others, l.loadRoot(location))
	}
	l.addNormative()
	lists := []diag.List{l.diags.List()}
	for location, p := range l.used {
		lists = append(lists, l.relevant(l.units[location], p.diags))
	}
	if opt.Cache != nil {
		opt.Cache.files = l.used
	}
	l.Diagnostics = diag.Merge(lists...)
	return l.Program
}

// relevant leaves out what is wrong inside the service template of a file that is only imported, as that has no effect.
func (l *loader) relevant(unit *Unit, diags diag.List) diag.List {
	service := unit.File.Service
	if service == nil || unit == l.Entry || slices.Contains(l.Others, unit) || service.Functions != nil {
		return diags
	}
	var kept diag.List
	for _, d := range diags {
		if d.Code != diag.YAMLSyntax && service.Syntax.Span.Contains(d.Span) {
			l.ignored = append(l.ignored, d)
		} else {
			kept = append(kept, d)
		}
	}
	return kept
}

// Substituting gives the program as it would be if some of its imported files were among the Others.
func (p *Program) Substituting(units []*Unit) *Program {
	wider := *p
	wider.Others = slices.Concat(p.Others, units)
	wider.Diagnostics = diag.Merge(p.Diagnostics, slices.DeleteFunc(slices.Clone(p.ignored), func(d diag.Diagnostic) bool {
		return !slices.Contains(units, p.UnitOf(d.Span))
	}))
	return &wider
}

func (l *loader) loadRoot(location string) *Unit {
	unit, err := l.load(location, &Unit{root: originOf(location)})
	if err == nil {
		return unit
	}
	l.diags.Add(codeOf(err), source.Span{}, "cannot read %s: %v", location, reason(err))
	return &Unit{Location: location, File: parse(location, nil, nil).file}
}

// load reads a file once, however often it is imported. It inherits its root and profile from parent.
func (l *loader) load(location string, parent *Unit) (*Unit, error) {
	if unit := l.units[location]; unit != nil {
		return unit, nil
	}
	data, err := l.read(location)
	if err != nil {
		return nil, err
	}
	if entry, err := l.mount(location, data); err != nil {
		return nil, err
	} else if entry != "" {
		return l.load(entry, &Unit{root: location + archiveMark})
	}
	p := l.parse(location, data)
	unit := &Unit{Location: location, File: p.file, Profile: parent.Profile, Builtin: IsBuiltin(location), root: parent.root}
	if HasScheme(location) && Origin(l.src, location) != location {
		unit.origin = Origin(l.src, location)
		unit.root = originOf(unit.origin)
	}
	if name := p.file.Profile.Text; name != "" {
		unit.Profile = name
	}
	l.add(unit)
	return unit, nil
}

func (l *loader) add(unit *Unit) {
	l.units[unit.Location], l.byFile[unit.File.Source] = unit, unit
	unit.declare()
	l.followImports(unit)
	l.Units = append(l.Units, unit)
}

func (l *loader) parse(location string, data []byte) *parsed {
	if IsBuiltin(location) {
		return parseBuiltin(location)
	}
	var p *parsed
	if l.cache == nil {
		p = parse(location, data, nil)
	} else if p = l.cache.files[location]; p == nil {
		p = parse(location, data, &syntax.Memo{})
	} else if !bytes.Equal(p.data, data) {
		p = parse(location, data, p.memo)
	}
	l.used[location] = p
	return p
}

// UnitOf gives the unit in which a span lies.
func (p *Program) UnitOf(span source.Span) *Unit {
	if unit := p.byFile[span.File]; unit != nil {
		return unit
	}
	return p.Entry
}

// A codedError is a failure to load that has a code of its own.
type codedError struct {
	code    *diag.Code
	message string
}

func (e *codedError) Error() string { return e.message }

func codeOf(err error) *diag.Code {
	if coded, ok := errors.AsType[*codedError](err); ok {
		return coded.code
	}
	return diag.ImportFailed
}

// reason words an error the same whichever Source it comes from.
func reason(err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "there is no such file" + csar.Hint(err)
	}
	return err.Error()
}
