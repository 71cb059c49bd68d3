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
	result.Diagnostics = diag.Merge(diags, o.follow(notes.List(), after.Program))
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
