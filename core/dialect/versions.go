// Package dialect knows how each version of TOSCA is written, and lowers a file of any version
// into the one model. No other package compares versions.
package dialect

import (
	"iter"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
)

// A versions is a set of TOSCA versions.
type versions uint8

const (
	v10 versions = 1 << iota
	v11
	v12
	v13
	v20
	proposed // by the OASIS community, whose profiles use it, but in no version

	v1     = v10 | v11 | v12 | v13
	from11 = v11 | from12
	from12 = v12 | from13
	from13 = v13 | v20
	every  = v1 | v20
)

// Latest is TOSCA 2.0.
var Latest = &model.Dialect{Name: "tosca_2_0", Number: "2.0", ServiceKey: "service_template", Dollars: true, DefaultCount: model.Range{Max: model.Unbounded}}

// dialects is in the order of the bits of versions.
var dialects = []*model.Dialect{simple("1.0"), simple("1.1"), simple("1.2"), simple("1.3"), Latest}

func simple(number string) *model.Dialect {
	return &model.Dialect{
		Name: "tosca_simple_yaml_" + strings.ReplaceAll(number, ".", "_"), Number: number, ServiceKey: "topology_template",
		Normative: true, Overrides: true, OpenInterfaces: true, YAML11Values: true, ExportsOutputs: true,
		DefaultCount: model.Range{Min: 1, Max: 1},
	}
}

// Later gives the later of two dialects, either of which may be nil.
func Later(a, b *model.Dialect) *model.Dialect {
	if a == nil || b != nil && b.Number > a.Number {
		return b
	}
	return a
}

func dialectNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := len(dialects) - 1; i >= 0 && yield(dialects[i].Name); i-- {
		}
	}
}

// chooseDialect reads tosca_definitions_version. If that fails, it guesses from the other keynames
// and reports false, so that the rest of a file that looks like TOSCA can still be checked.
func (d *decoder) chooseDialect(root *syntax.Node) bool {
	key, name := root.Entry(versionKey)
	if key == nil {
		for other, value := range root.Entries() {
			if diag.Nearest(other.Text, fileShape.names(every)) == versionKey {
				key, name = other, value // the misspelling is reported with the other keynames
			}
		}
	}
	if key != nil && key != &root.Items[0] {
		d.diags.Add(diag.VersionLine, key.Span, "%s must be the first keyname of the file", versionKey)
	}
	if name.Is(syntax.String) && d.useNamed(name) {
		return true
	}
	if root.Get("topology_template") != nil || name != nil && strings.Contains(name.Text, "1_") {
		d.use(len(dialects) - 2)
	}
	switch {
	case key == nil && !root.Partial:
		d.diags.Add(diag.UnknownVersion, d.start(), "the file must start with %s, such as %q", versionKey, versionKey+": "+d.dialect.Name)
	case key != nil && name.Kind != syntax.Invalid:
		d.diags.Add(diag.UnknownVersion, name.Span, "%q is not a version of TOSCA; Libretto reads tosca_2_0 and tosca_simple_yaml_1_0 to tosca_simple_yaml_1_3",
			name.Span.Text()).Suggest(name.Text, dialectNames())
	}
	return false
}

// isNameOf reports whether a text is the name of a version, or the URI of its namespace.
func isNameOf(dialect *model.Dialect, text string) bool {
	return text == dialect.Name || text == "http://docs.oasis-open.org/tosca/ns/simple/yaml/"+dialect.Number
}

func (d *decoder) useNamed(name *syntax.Node) bool {
	for i, dialect := range dialects {
		switch {
		case isNameOf(dialect, name.Text):
		case name.Text == dialect.Name+"_0":
			d.diags.Add(diag.VersionLine, name.Span, "the standard spells this version %s", dialect.Name).OfferText(dialect.Name)
		default:
			continue
		}
		d.use(i)
		return true
	}
	return false
}

func (d *decoder) use(i int) { d.dialect, d.version = dialects[i], 1<<i }
