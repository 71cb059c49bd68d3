package catalog

import (
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/load"
)

// CheckFlavours finds what is wrong in the design's own files that have substitution mappings and are only imported,
// as the deployment flavours of an ETSI VNF are. TOSCA gives them no effect, but whoever gets the package deploys them.
func CheckFlavours(design *check.Design) diag.List {
	program := design.Program
	flavours := slices.DeleteFunc(slices.Clone(program.Units), func(unit *load.Unit) bool {
		service := unit.File.Service
		return service == nil || service.Substitution == nil || unit == program.Entry || slices.Contains(program.Others, unit) ||
			unit.Builtin || load.HasScheme(unit.Location)
	})
	if len(flavours) == 0 {
		return nil
	}
	_, found := graph.Validate(check.Check(program.Substituting(flavours), check.Options{Run: design.Machine.Run}))
	return slices.DeleteFunc(found, func(d diag.Diagnostic) bool { return !slices.Contains(flavours, program.UnitOf(d.Span)) })
}
