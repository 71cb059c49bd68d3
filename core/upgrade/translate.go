package upgrade

import (
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/dialect"
	"libretto/core/eval"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// meanings is what checking the 1.x program has shown.
type meanings struct {
	design     *check.Design
	uses       []use
	routes     map[*model.Expr]eval.Route
	varying    map[*model.Expr]bool          // paths that go different ways for different nodes
	overridden map[*model.Property]bool      // inputs whose values are given again
	loose      map[source.Span]bool          // values that are not of their type, such as a null that counts as not given
	widened    map[*model.Expr][]value.Value // constraints, with the values that derived types allow beyond them
	notes      *diag.Collector
}

type use struct {
	name model.Name
	t    *types.Type
}

// A translator translates one file.
type translator struct {
	*meanings
	*patch
	unit *load.Unit
}

// translate rewrites the 1.x files, which then import the normative types from a location unless that is "".
func (o *overlay) translate(normative string) *diag.Collector {
	m := &meanings{routes: map[*model.Expr]eval.Route{}, varying: map[*model.Expr]bool{}, overridden: map[*model.Property]bool{},
		widened: map[*model.Expr][]value.Value{}, loose: map[source.Span]bool{}, notes: &diag.Collector{}}
	var diags diag.List
	m.design, diags = o.check(check.Options{OnRoute: m.noteRoute, OnUse: func(name model.Name, t *types.Type) { m.uses = append(m.uses, use{name, t}) }})
	m.findOverridden()
	m.findWidened()
	for _, d := range diags {
		m.loose[d.Span] = m.loose[d.Span] || d.Code == diag.LooseValue
	}
	for _, unit := range m.design.Program.Units {
		if isLocal(unit) && unit.File.Dialect.Normative {
			t := &translator{m, &patch{file: unit.File.Source}, unit}
			t.translate(normative)
			o.apply(t.patch)
		}
	}
	return m.notes
}

func (m *meanings) noteRoute(call *model.Expr, route eval.Route) {
	known, found := m.routes[call]
	if found && known.Sure && route.Sure && !slices.Equal(known.Steps, route.Steps) {
		m.varying[call] = true
	}
	if !found || route.Sure && !known.Sure {
		m.routes[call] = route
	}
}

func (t *translator) note(span source.Span, format string, args ...any) {
	t.notes.Add(diag.CannotUpgrade, span, format, args...)
}

func (t *translator) translate(normative string) {
	file := t.unit.File
	t.replace(file.Syntax.Get("tosca_definitions_version").Span, dialect.Latest.Name)
	for _, keyname := range []string{"namespace", "tosca_default_namespace"} {
		t.remove(file.Syntax, keyname)
	}
	for _, im := range file.Imports {
		t.remove(im.Syntax, "namespace_uri")
	}
	for _, definition := range file.Types {
		t.typeDefinition(definition)
	}
	if file.Service != nil {
		t.service(file.Service)
	}
	t.conversions()
	for _, read := range file.Reads {
		t.path(read)
	}
	t.addImports(t.typeNames(normative))
	t.literals(file.Syntax)
}

// literals escapes the strings that 2.0 would read as functions, and removes the nulls that it would refuse.
func (t *translator) literals(n *syntax.Node) {
	if n.Alias {
		return
	}
	if n.Kind == syntax.String && strings.HasPrefix(n.Text, "$") {
		at := n.Span.Start + strings.IndexByte(n.Span.Text(), '$')
		t.replace(t.span(at, at+1), "$$")
	}
	for item := range n.Elements() {
		t.literals(item)
	}
	for key, item := range n.Entries() {
		switch {
		case item.Kind == syntax.Null && t.loose[item.Span]:
			t.remove(n, key.Text)
		case key.Text != "metadata" && key.Text != "description" || !t.isHeader(n):
			t.literals(key)
			t.literals(item)
		}
	}
}

// isHeader guesses whether a map is a definition, in which a description is plain text, and not a value.
func (t *translator) isHeader(n *syntax.Node) bool {
	return n == t.unit.File.Syntax || slices.ContainsFunc([]string{"type", "derived_from", "value", "implementation", "node_templates"}, func(keyname string) bool { return n.Get(keyname) != nil })
}
