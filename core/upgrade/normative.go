package upgrade

import (
	"fmt"
	"strconv"
	"strings"

	"libretto/core/check"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// TOSCA 2.0 has no normative types, and its Simple Profile differs from them in names and defaults.
// So that the graph stays the same, and any 2.0 tool can read it, they are upgraded too, into a file
// beside the others.

// normativeFile gives the location and the text of that file.
func normativeFile(design *check.Design, src load.Source) (location, text string) {
	program, outermost := design.Program, ""
	for _, unit := range program.Units {
		if isLocal(unit) && len(outwards(unit.Location)) > len(outermost) {
			outermost = outwards(unit.Location)
		}
	}
	location = outermost + "tosca-normative-types.yaml"
	for n := 2; src.Exists(location); n++ {
		location = outermost + "tosca-normative-types-" + strconv.Itoa(n) + ".yaml"
	}
	text = normativeAs1x(program.Normative)
	if hostsOtherThanSoftware(design) {
		text = strings.ReplaceAll(text, ", valid_source_types: [ tosca.nodes.SoftwareComponent ]", "")
	}
	o := newOverlay(load.Memory{location: []byte(text)}, load.Options{Entry: location})
	o.translate("")
	o.files[location] = strings.Replace(o.files[location], "\ndata_types:\n", "\ndata_types:\n"+builtinsOf1x(), 1)
	o.mend()
	return location, o.files[location]
}

// normativeAs1x writes out the normative types, which may come from the files of several versions.
func normativeAs1x(normative *load.Unit) string {
	var text strings.Builder
	fmt.Fprintf(&text, "tosca_definitions_version: %s\ndescription: The normative types of TOSCA 1.x, for files that were upgraded to TOSCA 2.0.\n", normative.File.Dialect.Name)
	for kind := model.DataKind; kind <= model.PolicyKind; kind++ {
		fmt.Fprintf(&text, "\n%ss:\n", strings.ReplaceAll(kind.String(), " ", "_"))
		for _, t := range normative.File.Types {
			if t.Kind == kind {
				fmt.Fprintf(&text, "  %s\n", t.Name.Span.File.Text[t.Name.Span.Start:t.Syntax.Span.End])
			}
		}
	}
	return text.String()
}

// builtinsOf1x defines the data types that only 1.x has built in.
func builtinsOf1x() string {
	var text strings.Builder
	text.WriteString("  range:\n    derived_from: list\n    description: A lower and an upper bound, which may be UNBOUNDED.\n")
	for _, name := range []string{"scalar-unit.size", "scalar-unit.time", "scalar-unit.frequency", "scalar-unit.bitrate"} {
		units := types.Primitive(name).Units()
		fmt.Fprintf(&text, "  %s:\n    derived_from: scalar\n    units:\n", name)
		for i, unit := range units.Names {
			fmt.Fprintf(&text, "      %s: %s\n", unit, strings.TrimSuffix(value.Float(units.Multipliers[i]).Text(), ".0"))
		}
	}
	return text.String()
}
