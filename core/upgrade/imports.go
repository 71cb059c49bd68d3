package upgrade

import (
	"path"
	"slices"
	"strings"

	"libretto/core/edit"
	"libretto/core/syntax"
)

// This file makes each type that a file uses visible in it.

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
