package assist

import (
	"fmt"
	"strings"

	"libretto/core/eval"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/types"
)

// A Kind says in words what a name stands for. That of a type is as in "node type".
type Kind string

// The kinds, but for those of types.
const (
	Node         Kind = "node template"
	Relationship Kind = "relationship template"
	Group        Kind = "group"
	Policy       Kind = "policy"
	Input        Kind = "input"
	Output       Kind = "output"
	Workflow     Kind = "workflow"
	Step         Kind = "step"
	Property     Kind = "property"
	Attribute    Kind = "attribute"
	Parameter    Kind = "parameter"
	Capability   Kind = "capability"
	Requirement  Kind = "requirement"
	Interface    Kind = "interface"
	Operation    Kind = "operation"
	Artifact     Kind = "artifact"
	Function     Kind = "function"
	File         Kind = "file"
	Keyname      Kind = "keyname"
	Value        Kind = "value"
)

// A Symbol is something that has a name.
type Symbol struct {
	Kind Kind
	Name string
	// Span is the nearest declaration. It is nowhere for what the language itself defines.
	Span source.Span
	// Detail is a few words, such as its type.
	Detail      string
	Description string
	// Facts are further lines for a tooltip.
	Facts []string

	origin   source.Span // the declaration that Span refines, if it refines one
	required bool
}

// A place tells declarations apart across views, each of which has its own copy of a file.
type place struct {
	file  string
	start int
}

func placeOf(span source.Span) place {
	if span.File == nil {
		return place{}
	}
	return place{span.File.Name, span.Start}
}

// id is the same for a declaration and its refinements.
func (s *Symbol) id() place {
	if s.origin.File != nil {
		return placeOf(s.origin)
	}
	return placeOf(s.Span)
}

func declared(kind Kind, h *model.Header, detail string) *Symbol {
	return &Symbol{Kind: kind, Name: h.Name.Text, Span: h.Name.Span, Detail: detail, Description: h.Description}
}

func (s *Symbol) fact(label string, items ...string) {
	const shown = 12
	if len(items) > shown {
		items = append(items[:shown:shown], fmt.Sprintf("and %d more", len(items)-shown))
	}
	if len(items) > 0 {
		s.Facts = append(s.Facts, label+" "+strings.Join(items, ", "))
	}
}

func names[T any](table *types.Table[T]) (all []string) {
	for name := range table.Names() {
		all = append(all, name)
	}
	return all
}

func typeSymbol(t *types.Type) *Symbol {
	s := declared(Kind(t.Kind.String()), &t.Decl.Header, "")
	s.Name = t.Name
	if t.Parent != nil {
		s.Detail = t.Parent.Name
		s.fact("Derives from", t.Parent.Names()...)
	}
	s.fact("Properties:", names(&t.Properties)...)
	s.fact("Attributes:", names(&t.Attributes)...)
	s.fact("Capabilities:", names(&t.Capabilities)...)
	s.fact("Requirements:", names(&t.Requirements)...)
	s.fact("Operations:", names(&t.Operations)...)
	return s
}

func valueSymbol(kind Kind, p *types.Property) *Symbol {
	s := declared(kind, &p.Decl.Header, "")
	s.Description = p.Description
	for first := p; first != nil; first = first.Parent {
		s.origin = first.Decl.Name.Span
	}
	if p.Schema != nil && p.Schema.Type != nil {
		s.Detail = p.Schema.String()
	}
	switch given := p.Given(); {
	case given != nil && kind != Output && p.Fixed:
		s.fact("Fixed at", firstLine(given.Span().Text()))
	case given != nil && kind != Output:
		s.fact("Default:", firstLine(given.Span().Text()))
	case p.Required && (kind == Property || kind == Input):
		s.Facts, s.required = append(s.Facts, "Required"), true
	}
	s.fact("Must", eval.LimitsOf(p.Schema).Words...)
	return s
}

func firstLine(text string) string {
	if line, _, more := strings.Cut(text, "\n"); more {
		return strings.TrimSpace(line) + " …"
	}
	return text
}

func declarationSymbol(universe *types.Universe, kind model.Kind, d *load.Declaration) *Symbol {
	if d.Type != nil {
		return typeSymbol(universe.Of(d.Type))
	}
	return declared(Kind(kind.String()), d.Header, "")
}
