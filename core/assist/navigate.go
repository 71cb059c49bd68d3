package assist

import (
	"cmp"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/dialect"
	"libretto/core/source"
)

// At gives the symbol that is named at an offset of a file, and the text that names it. It gives nil if there is none.
func (w *Workspace) At(location string, offset int) (*Symbol, source.Span) {
	for m := range w.mentionsAt(location, offset) {
		if symbol := m.symbol(); symbol != nil {
			return symbol, m.nameSpan(symbol.Name)
		}
	}
	unit := w.viewOf(location).unit(location)
	if unit == nil || unit.Location != location {
		return nil, source.Span{}
	}
	scalar, _, _ := scalarAt(unit.File.Syntax, offset)
	if scalar == nil {
		return nil, source.Span{}
	}
	return grammar(dialect.Expected(unit.File, scalar)).find(scalar.Text), scalar.Span
}

func grammar(expected dialect.Expectation) scope {
	symbols := make([]*Symbol, len(expected.Words))
	for i, word := range expected.Words {
		symbols[i] = &Symbol{Kind: Value, Name: word.Text, Description: word.Meaning, required: word.Mandatory}
		if expected.Of != "" {
			symbols[i].Kind, symbols[i].Detail = Keyname, "of "+diag.A(expected.Of)
		}
	}
	return listScope(symbols...)
}

// Definition gives the declaration of what is named at an offset. On a refinement, it gives what that refines.
func (w *Workspace) Definition(location string, offset int) source.Span {
	symbol, _ := w.At(location, offset)
	switch {
	case symbol == nil:
		return source.Span{}
	case symbol.origin.File != nil && symbol.Span.File.Name == location && symbol.Span.Start <= offset && offset <= symbol.Span.End:
		return symbol.origin
	}
	return symbol.Span
}

// Declaration finds a symbol of the main program by its kind and name, or gives nil.
func (w *Workspace) Declaration(kind Kind, name string) *Symbol {
	var found *Symbol
	for _, m := range w.mentionsOf(w.viewOf(w.Main.Entry)) {
		if m.text != name {
			continue
		}
		// The main file comes last, and in it the service's inputs come before those of its workflows.
		if s := m.symbol(); s != nil && s.Kind == kind && s.Span == m.span && (found == nil || found.Span.File != s.Span.File) {
			found = s
		}
	}
	return found
}

// A Reference is a place that names a symbol.
type Reference struct {
	Span          source.Span
	IsDeclaration bool
}

// References lists the places that name a symbol, which may be nil, in all files, its declaration among them.
func (w *Workspace) References(symbol *Symbol) []Reference {
	var all []Reference
	for _, m := range w.mentionsTo(symbol) {
		all = append(all, Reference{m.nameSpan(symbol.Name), placeOf(m.span) == symbol.id()})
	}
	return all
}

// mentionsTo finds the mentions of a symbol, in order. It checks every file of the project that could have one.
func (w *Workspace) mentionsTo(symbol *Symbol) []*mention {
	if symbol == nil || symbol.Span.File == nil {
		return nil
	}
	// Normative types have short names, and imports add prefixes, but the last word is always there.
	word := symbol.Name[strings.LastIndexAny(symbol.Name, ".:")+1:]
	w.checkFilesWith(word)
	var found []*mention
	seen := map[place]bool{}
	for _, v := range w.views {
		all := w.mentionsOf(v)
		for i := range all {
			m := &all[i]
			if !strings.Contains(m.text, word) || seen[placeOf(m.span)] {
				continue
			}
			if s := m.symbol(); s != nil && s.id() == symbol.id() && s.Kind == symbol.Kind {
				found, seen[placeOf(m.span)] = append(found, m), true
			}
		}
	}
	slices.SortFunc(found, func(a, b *mention) int {
		return cmp.Or(strings.Compare(a.span.File.Name, b.span.File.Name), a.span.Start-b.span.Start)
	})
	return found
}

// Outline lists what a file declares at its top: types, functions, and the parts of its service template.
func (w *Workspace) Outline(location string) []*Symbol {
	var all []*Symbol
	for _, m := range w.mentionsOf(w.viewOf(location)) {
		if m.span.File.Name != location {
			continue
		}
		if s := m.symbol(); s != nil && s.Span == m.span && (m.declares || s.Kind == Input || s.Kind == Output) {
			all = append(all, s)
		}
	}
	slices.SortStableFunc(all, func(a, b *Symbol) int { return a.Span.Start - b.Span.Start })
	return all
}
