package assist

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"libretto/core/diag"
	"libretto/core/edit"
	"libretto/core/load"
	"libretto/core/source"
	"libretto/core/syntax"
)

// CanRename says why a symbol, which may be nil, cannot be renamed.
func (w *Workspace) CanRename(symbol *Symbol) error {
	switch {
	case symbol == nil:
		return errors.New("there is no name here that could be renamed")
	case symbol.Span.File == nil:
		return fmt.Errorf("%q is a word of TOSCA, and cannot be renamed", symbol.Name)
	case slices.Contains([]Kind{File, Interface, Operation, Parameter, Artifact}, symbol.Kind):
		return fmt.Errorf("scripts and handlers may know %s by its name, so it is not renamed for you", diag.A(string(symbol.Kind)))
	case !w.Owns(symbol.id().file):
		return fmt.Errorf("%q is defined in %s, which is not a file of this project", symbol.Name, symbol.id().file)
	}
	return nil
}

// Rename gives the edits that rename a symbol in every file. They are tried out first, and refused if any name
// would then mean something else. isDeployed is asked about the name of a node template: if it has running nodes,
// the edits also write renamed_from.
func (w *Workspace) Rename(symbol *Symbol, to string, isDeployed func(node string) bool) ([]source.Edit, error) {
	if err := w.CanRename(symbol); err != nil || to == symbol.Name {
		return nil, err
	}
	if to == "" || to != strings.TrimSpace(to) || strings.HasPrefix(to, "$") || strings.ContainsFunc(to, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return nil, errors.New("a name is one line of text that is not empty, and does not start with $ or a space")
	}
	var edits []source.Edit
	for _, m := range w.mentionsTo(symbol) {
		i := strings.LastIndex(m.text, symbol.Name)
		if location := m.span.File.Name; !w.Owns(location) || i < 0 {
			return nil, fmt.Errorf("%q is used in %s, where it cannot be changed", symbol.Name, location)
		}
		text := m.text[:i] + to + m.text[i+len(symbol.Name):]
		if placeOf(m.span) == symbol.id() {
			if rival := m.scopes[0].find(to); rival != nil {
				return nil, fmt.Errorf("there is already %s %q", diag.A(string(rival.Kind)), to)
			}
		}
		edits = append(edits, source.Edit{Span: m.span, Text: spelled(text, m.span.Text())})
	}
	renamed := w.with(applied(edits))
	if err := w.verify(renamed, symbol, edits); err != nil {
		return nil, fmt.Errorf("%q was not renamed to %q: %w", symbol.Name, to, err)
	}
	if symbol.Kind != Node {
		return edits, nil
	}
	return w.withFormerName(edits, symbol, to, isDeployed(symbol.Name))
}

// spelled writes a string in the quotes of the text that it replaces, and otherwise only in quotes if it must.
func spelled(text, replaced string) string {
	scalar := edit.String(text)
	switch {
	case strings.HasPrefix(replaced, "'"):
		scalar.Style = syntax.SingleQuoted
	case strings.HasPrefix(replaced, `"`):
		scalar.Style = syntax.DoubleQuoted
	}
	return edit.Anywhere(&scalar)
}

// applied gives the new text of each file that edits change.
func applied(edits []source.Edit) load.Memory {
	byFile := map[string][]source.Edit{}
	for _, e := range edits {
		byFile[e.Span.File.Name] = append(byFile[e.Span.File.Name], e)
	}
	texts := load.Memory{}
	for location, own := range byFile {
		texts[location] = []byte(source.Apply(own[0].Span.File.Text, own))
	}
	return texts
}

// moved gives the place to which edits move another.
func moved(p place, edits []source.Edit) place {
	result := p
	for _, e := range edits {
		if e.Span.File.Name == p.file && e.Span.Start < p.start {
			result.start += len(e.Text) - (e.Span.End - e.Span.Start)
		}
	}
	return result
}

// verify holds the renamed workspace to this one: the same places name the symbol, nothing else has changed,
// and nothing more is wrong.
func (w *Workspace) verify(renamed *Workspace, symbol *Symbol, edits []source.Edit) error {
	edited := map[place]bool{}
	for _, e := range edits {
		edited[placeOf(e.Span)] = true
	}
	for _, before := range w.views {
		for _, m := range w.mentionsOf(before) {
			if !edited[placeOf(m.span)] {
				continue
			}
			if other := m.symbol(); other != nil && other.id() != symbol.id() && other.Span.File != nil {
				return fmt.Errorf("a use in %s also stands for the %s in %s", m.span.File.Name, other.Kind, other.Span.File.Name)
			}
		}
		if err := w.requireValidYAML(before, func(file *source.File) bool { return strings.Contains(file.Text, symbol.Name) }); err != nil {
			return err
		}
		after := renamed.open(before.options)
		for _, unit := range before.design.Program.Units {
			if !w.Owns(unit.Location) {
				continue
			}
			if other := after.unit(unit.Location); other != nil && !onlyChanges(unit.File.Syntax, other.File.Syntax, edited) {
				return errors.New("other text shares the name through a YAML anchor, or has the new name already")
			}
		}
		if d := newProblem(before.diagnostics(), after.diagnostics()); d != nil {
			return fmt.Errorf("there would be a new problem: %s", d.Message)
		}
	}
	declaration := moved(symbol.id(), edits)
	if now, _ := renamed.At(declaration.file, declaration.start); now == nil || len(renamed.mentionsTo(now)) != len(edits) {
		return errors.New("the new name means something else in some of the places")
	}
	return nil
}

// requireValidYAML fails if one of the project's files that matter could be read only in part.
func (w *Workspace) requireValidYAML(v *view, matters func(*source.File) bool) error {
	for _, d := range v.diagnostics() {
		if file := d.Span.File; d.Code == diag.YAMLSyntax && file != nil && w.Owns(file.Name) && matters(file) {
			return fmt.Errorf("%s is not valid YAML, so a use could be missed; correct that first", file.Name)
		}
	}
	return nil
}

func onlyChanges(before, after *syntax.Node, edited map[place]bool) bool {
	if len(before.Items) != len(after.Items) || before.Text != after.Text && !edited[placeOf(before.Span)] {
		return false
	}
	for i := range before.Items {
		if !onlyChanges(&before.Items[i], &after.Items[i], edited) {
			return false
		}
	}
	return true
}

// newProblem gives a diagnostic of which there are more after a change than before, or nil. Names and paths
// change, so they are told apart by their codes and lines.
func newProblem(before, after diag.List) *diag.Diagnostic {
	type kind struct {
		code *diag.Code
		line int
	}
	kindOf := func(d diag.Diagnostic) kind {
		if d.Span.File == nil {
			return kind{code: d.Code}
		}
		return kind{d.Code, d.Span.File.Position(d.Span.Start).Line}
	}
	counts := map[kind]int{}
	for _, d := range before {
		counts[kindOf(d)]++
	}
	for i, d := range after {
		if counts[kindOf(d)]--; counts[kindOf(d)] < 0 {
			return &after[i]
		}
	}
	return nil
}
