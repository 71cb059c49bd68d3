// Package upgrade rewrites TOSCA 1.x as TOSCA 2.0, by editing the text so that comments and layout stay.
//
// It works in rounds. First the checker's own fixes make the files clean 1.x, and what 2.0 allows
// only elsewhere is moved there. Then what means something else in 2.0 is translated, by what the checker found it to mean. Then the fixes that the
// checker offers for 1.x spellings in a 2.0 file do the rest. Last, both designs are resolved and compared.
package upgrade

import (
	"maps"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/source"
)

// A Result is an upgraded program.
type Result struct {
	// Files holds the new text of each file that changed, and the file of normative types, by
	// location. It is empty if the program has errors.
	Files map[string]string
	// Needs holds the locations of the local files and folders that the program reads or names as artifacts.
	Needs []string
	// Diagnostics holds those errors or else, on the new text, all that could not be carried over.
	Diagnostics diag.List
	// Compared says that the two designs were resolved, with sample inputs, and not only validated.
	Compared bool
}

// An overlay is a Source with some files replaced.
type overlay struct {
	load.Source
	options load.Options
	files   map[string]string
	present map[string]bool // the artifacts that were looked for, and are there
}

func newOverlay(src load.Source, opt load.Options) *overlay {
	return &overlay{src, opt, map[string]string{}, map[string]bool{}}
}

func (o *overlay) Exists(location string) bool {
	found := o.Source.Exists(location)
	if found {
		o.present[location] = true
	}
	return found
}

func (o *overlay) Read(location string) ([]byte, error) {
	if text, found := o.files[location]; found {
		return []byte(text), nil
	}
	return o.Source.Read(location)
}

func (o *overlay) check(opt check.Options) (*check.Design, diag.List) {
	design := check.Check(load.Load(o, o.options), opt)
	_, diags := graph.Validate(design)
	return design, diags
}

// Upgrade upgrades every 1.x file of a program.
func Upgrade(src load.Source, opt load.Options) Result {
	o := newOverlay(src, opt)
	before, diags := o.check(check.Options{})
	if diags = diag.Merge(diags, unreachable(before.Program)); diags.HasErrors() || before.Program.Normative == nil {
		return Result{Files: map[string]string{}, Diagnostics: slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })}
	}
	mended, _ := o.mend()
	o.restate(mended)
	normative, text := normativeFile(before, src)
	notes := o.translate(normative)
	o.files[normative] = text
	after, diags := o.mend()

	diags = slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.Code.Level == diag.Advisory })
	for i, d := range diags {
		if d.Severity == diag.Warning {
			diags[i].Message += "; it was left as it is, which Libretto reads but other tools may not"
		}
	}
	for location := range before.Program.Files {
		o.present[location] = true
	}
	result := Result{Files: o.files, Needs: slices.DeleteFunc(slices.Sorted(maps.Keys(o.present)), load.HasScheme)}
	if !diags.HasErrors() {
		result.Compared = compare(before, after, notes)
	}
	result.Diagnostics = diag.Merge(diags, notes.List())
	return result
}

func isLocal(unit *load.Unit) bool {
	return !unit.Builtin && !load.HasScheme(unit.Location) && !strings.Contains(unit.Location, "!/")
}

// unreachable reports the 1.x files that cannot be rewritten. They would go on seeing other normative types than the rest.
func unreachable(program *load.Program) diag.List {
	var found diag.Collector
	for _, unit := range program.Units {
		if !unit.Builtin && !isLocal(unit) && unit.File.Dialect.Normative {
			found.Add(diag.CannotUpgrade, source.Span{File: unit.File.Source}, "this 1.x file is a download or lies in an archive; copy it into the project, and import the copy")
		}
	}
	return found.List()
}

// mend applies the fixes that keep a file's meaning, until there are none left.
func (o *overlay) mend() (*check.Design, diag.List) {
	const rounds = 20 // one fix can overlap another, or bring another to light
	for round := 0; ; round++ {
		design, diags := o.check(check.Options{})
		patches := map[*source.File]*patch{}
		for d := range diags.Fixable() {
			spelling := d.Code.Level == diag.Tolerated || d.Code == diag.TypeMismatch
			if file := d.Span.File; !d.Fix.Guess && spelling && isLocal(design.Program.UnitOf(d.Span)) {
				if patches[file] == nil {
					patches[file] = &patch{file: file}
				}
				patches[file].add(d.Fix.Edits...)
			}
		}
		if len(patches) == 0 || round == rounds {
			return design, diags
		}
		for _, p := range patches {
			o.files[p.file.Name] = p.text()
		}
	}
}
