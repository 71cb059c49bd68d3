package upgrade

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/eval"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/types"
)

// meanings is what checking the 1.x program has shown.
type meanings struct {
	design     *check.Design
	uses       []use
	routes     map[*model.Expr]eval.Route
	varying    map[*model.Expr]bool     // paths that go different ways for different nodes
	overridden map[*model.Property]bool // inputs whose values are given again
	empty      map[source.Span]bool     // values that are null, and count as not given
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
		empty: map[source.Span]bool{}, notes: &diag.Collector{}}
	var diags diag.List
	m.design, diags = o.check(check.Options{OnRoute: m.noteRoute, OnUse: func(name model.Name, t *types.Type) { m.uses = append(m.uses, use{name, t}) }})
	m.findOverridden()
	for _, d := range diags {
		m.empty[d.Span] = m.empty[d.Span] || d.Code == diag.LooseValue
	}
	for _, unit := range m.design.Program.Units {
		if isLocal(unit) && unit.File.Dialect.Normative {
			t := &translator{m, &patch{file: unit.File.Source}, unit}
			t.translate(normative)
			o.files[unit.Location] = t.text()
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
	for _, read := range file.Reads {
		t.path(read)
	}
	t.addImports(t.typeNames(normative))
	t.literals(file.Syntax)
}

// typeNames spells each type as 2.0 finds it, and gives the files that must be imported for that.
func (t *translator) typeNames(normative string) []string {
	var needed []string
	if normative != "" {
		needed = append(needed, normative)
	}
	program := t.design.Program
	for _, u := range t.uses {
		if u.name.Span.File != t.file {
			continue
		}
		name := u.name.Text
		switch found := program.Lookup(t.unit, u.t.Kind, name); {
		case name == "null":
			name = "nil"
		case u.t.Unit == nil:
		case u.t.Unit == program.Normative:
			name = u.t.Name
		case found.NotImported && !slices.Contains(needed, u.t.Unit.Location):
			needed = append(needed, u.t.Unit.Location)
		case strings.HasSuffix(name, "."+u.t.Name):
			name = strings.TrimSuffix(name, "."+u.t.Name) + ":" + u.t.Name
		}
		if name != u.name.Text && strings.Trim(u.name.Span.Text(), `"'`) == u.name.Text {
			t.replace(u.name.Span, name)
		}
	}
	return needed
}

func (t *translator) addImports(locations []string) {
	if locations == nil {
		return
	}
	references := make([]string, len(locations))
	for i, location := range locations {
		reference := edit.String(relative(t.unit.Location, location))
		references[i] = edit.Inline(&reference)
	}
	root, newline := t.unit.File.Syntax, syntax.Newline(t.file)
	switch list := root.Get("imports"); {
	case list == nil && root.Style == syntax.Block:
		end := t.file.Line(root.Get("tosca_definitions_version").Span.End).End
		t.replace(t.span(end, end), newline+newline+"imports:"+newline+"- "+strings.Join(references, newline+"- "))
	case list == nil:
		t.addEntry(root, "imports: [ "+strings.Join(references, ", ")+" ]")
	case list.Style == syntax.Block:
		next := newline + syntax.Margin(list.Span) + "- "
		t.replace(t.span(list.Span.Start, list.Span.Start), "- "+strings.Join(references, next)+newline+syntax.Margin(list.Span))
	default:
		t.replace(t.span(list.Span.Start+1, list.Span.Start+1), " "+strings.Join(references, ", ")+",")
	}
}

// relative gives the reference that leads from one file to another. The second lies no further out than the first.
func relative(from, to string) string {
	up := ""
	for folder := path.Dir(from); folder != "." && path.Base(folder) != ".."; folder = path.Dir(folder) {
		if rest, inside := strings.CutPrefix(to, folder+"/"); inside {
			return up + rest
		}
		up += "../"
	}
	return up + strings.TrimPrefix(to, outwards(from))
}

// outwards gives the ../ with which a location starts.
func outwards(location string) string {
	return strings.Repeat("../", strings.Count(location, "../"))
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
		case item.Kind == syntax.Null && t.empty[item.Span]:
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

// path rewrites the arguments of a call that reads the service.
func (t *translator) path(read *model.Expr) {
	if !read.Syntax.Is(syntax.Map) || read.Syntax.Alias { // part of a filter, which has been written anew
		return
	}
	switch args := &read.Syntax.Items[1]; {
	case read.Func == "get_operation_output":
		t.note(read.NameSpan(), "TOSCA 2.0 has no get_operation_output; map the output to an attribute, and read that")
	case read.Func == "get_nodes_of_type":
		t.note(read.NameSpan(), "TOSCA 2.0 has no get_nodes_of_type; name the nodes")
	case read.Func == "get_artifact" && len(read.Args) > 2:
		t.note(read.Args[2].Span(), "in TOSCA 2.0, get_artifact cannot say where to put the artifact, or to remove it")
	case read.Func == "get_input":
		for _, arg := range read.Args {
			if arg.Func == "node_index" {
				t.replace(arg.Span(), "$node_index")
			}
		}
	default:
		t.steps(read, args)
	}
}

// steps puts into a path the steps that 1.x leaves unsaid.
func (t *translator) steps(read *model.Expr, args *syntax.Node) {
	route, found := t.routes[read]
	if t.varying[read] {
		t.note(read.Span(), "this path leads different ways for different nodes, but in TOSCA 2.0 it must spell one out")
	}
	if !found || len(route.Steps) == 0 || args.Alias {
		return
	}
	words := slices.Concat([]string{start(read)}, route.Steps)
	for i, word := range words {
		if _, err := strconv.Atoi(word); err != nil {
			node := edit.String(word)
			words[i] = edit.Inline(&node)
		}
	}
	separator := ", "
	if args.Style == syntax.Block {
		separator = syntax.Newline(t.file) + syntax.Margin(args.Span) + "- "
	}
	// Each word is replaced by itself, so that comments between them stay.
	old := read.Args[:len(read.Args)-len(route.Rest)]
	for i, arg := range old {
		if i < len(old)-1 {
			t.replace(arg.Span(), words[i])
		} else {
			t.replace(arg.Span(), strings.Join(words[i:], separator))
		}
	}
}

func start(read *model.Expr) string {
	if word := read.Args[0].Word(); word != "HOST" && word != "SOURCE" && word != "TARGET" {
		return word
	}
	return "SELF"
}
