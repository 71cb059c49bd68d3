package studio

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

const maxSources = 50

// Sources implements API.
func (s *Service) Sources(query SourceQuery) (Sources, error) {
	sources := Sources{Found: []Source{}, Functions: []Source{}}
	if s.good == nil {
		return sources, nil
	}
	p, err := s.good.partAt(query.Address)
	if err != nil || p.leaf == nil || p.leaf.bound == nil {
		return sources, nil //nolint:nilerr // what is gone can be bound to nothing
	}
	words := strings.Fields(strings.ToLower(query.Search))
	matches := func(source Source) bool {
		text := strings.ToLower(source.Label + " " + source.Kind + " " + source.Description)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	for function := range p.functions(query.Exchange) {
		if matches(function) {
			sources.Functions = append(sources.Functions, function)
		}
	}
	for source := range p.sources() {
		if !matches(source) {
			continue
		}
		if sources.More = len(sources.Found) == maxSources; sources.More {
			break
		}
		sources.Found = append(sources.Found, source)
	}
	return sources, nil
}

// supplies reports whether the values of one schema can be given for another.
func supplies(from, to *types.Schema) bool {
	have, want := from.ValueKind(), to.ValueKind()
	switch {
	case have == value.UnknownKind || want == value.UnknownKind || have == value.IntKind && want == value.FloatKind:
		return true
	case have != want:
		return false
	case to.Fields() != nil || from.Fields() != nil || want == value.ScalarKind:
		return from.Type.Is(to.Type)
	case want == value.ListKind || want == value.MapKind:
		return from.Type == to.Type && from.Entry() == to.Entry() || supplies(from.Entry(), to.Entry())
	}
	return true
}

func (p *part) inService() bool { return p.address()[1] == serviceStep }

// A route leads to something whose properties and attributes can be read.
type route struct {
	path       []string
	capability string
	of         *types.Type
	given      *check.Values // nil if only the type is known
}

// routes yields the ways from a value: to what it belongs to, to what that is joined to, and to each node.
func (p *part) routes() iter.Seq[route] {
	return func(yield func(route) bool) {
		self, address := p.self(), p.address()
		var near []route
		switch {
		case self == nil:
		case self.Kind == model.NodeKind && !p.inService():
			near = append(near, route{path: []string{"SELF"}, of: self})
			for _, r := range self.Requirements.Items() {
				if r.Node != nil && r.Count.Max == 1 {
					near = append(near, route{path: edit.ToTarget(p.dialect, r.Name), of: r.Node})
				}
			}
		case self.Kind == model.RelationshipKind:
			near = append(near, route{path: []string{"SELF"}, of: self})
			for at := p; at != nil; at = at.parent {
				near = append(near, at.ends...)
			}
		}
		for _, r := range near {
			if !yield(r) {
				return
			}
		}
		if !p.inService() || address[2] == "inputs" || p.whole().step == "count" { // those two are needed before there are nodes
			return
		}
		for _, node := range p.service.Nodes.Items() {
			path := []string{node.Name}
			if address[2] == "node_templates" && address[3] == node.Name && self.Kind == model.NodeKind && address[4] != "requirements" {
				path[0] = "SELF"
			}
			if !yield(route{path, "", node.Type, node.Values}) {
				return
			}
			for i, capability := range node.Type.Capabilities.Items() {
				if !yield(route{path, capability.Name, capability.Type, node.Capabilities[i]}) {
					return
				}
			}
		}
	}
}

// sources yields what a value can be read from. That leaves out the value itself, and properties that have none.
func (p *part) sources() iter.Seq[Source] {
	return func(yield func(Source) bool) {
		more, wanted, bound := true, p.leaf.bound.Schema, p.whole().leaf.bound
		offer := func(kind string, from *types.Property, call syntax.Node) {
			single := from.Schema.ValueKind() != value.ListKind && from.Schema.ValueKind() != value.MapKind
			if more && (supplies(from.Schema, wanted) || p.leaf.spellsOut && single) {
				more = yield(Source{Label: readingOf(dialect.ExprOf(p.dialect, &call)), Kind: kind, Value: Draft{Text: edit.Inline(&call), YAML: true}})
			}
		}
		for _, input := range p.service.Inputs.Items() {
			if p.inService() && input.Decl != bound.Decl {
				offer("input", input, edit.Call(p.dialect, "get_input", edit.String(input.Name)))
				for _, field := range fieldsOf(input) {
					offer("input", field, edit.Call(p.dialect, "get_input", edit.Words(input.Name, field.Name)))
				}
			}
		}
		for kind, reading := range p.localReadings() {
			offer(kind, reading.gives, reading.call)
		}
		for r := range p.routes() {
			itself := slices.Equal(r.path, []string{"SELF"})
			for i, property := range r.of.Properties.Items() {
				valued := r.given == nil || property.Given() != nil || i < len(r.given.Properties) && r.given.Properties[i] != nil
				if valued && (!itself || property.Decl != bound.Decl) {
					offer("property", property, edit.Read(p.dialect, "get_property", r.path, r.capability, property.Name))
				}
			}
			for _, attribute := range r.of.Attributes.Items() {
				if !itself || attribute.Decl != bound.Decl {
					offer("attribute", attribute, edit.Read(p.dialect, "get_attribute", r.path, r.capability, attribute.Name))
				}
			}
			if !more {
				return
			}
		}
	}
}

func fieldsOf(p *types.Property) []*types.Property {
	return cmp.Or(p.Schema.Fields(), &types.Table[*types.Property]{}).Items()
}

// A reading is a call that just reads something.
type reading struct {
	gives *types.Property
	call  syntax.Node
}

// localReadings yields what can only be read where the value stands, each with its kind.
func (p *part) localReadings() iter.Seq2[string, reading] {
	return func(yield func(string, reading) bool) {
		more, address := true, p.address()
		offer := func(kind string, gives *types.Property, call syntax.Node) {
			more = more && yield(kind, reading{gives, call})
		}
		if validated := p.whole().leaf.validated; validated != nil {
			offer("validated", validated, edit.String("$value"))
			for _, field := range fieldsOf(validated) {
				offer("validated", field, edit.Call(p.dialect, "value", edit.Words(field.Name)))
			}
		}
		if !p.inService() {
			return
		}
		if w := p.service.Workflows.Get(address[3]); w != nil && address[2] == "workflows" && address[4] != "inputs" {
			for _, input := range w.Inputs.Items() {
				offer("input of the workflow", input, edit.Call(p.dialect, "get_input", edit.String(input.Name)))
			}
		}
		if !p.dialect.Dollars || address[2] != "node_templates" || address[4] == "count" {
			return
		}
		index := ofSchema("index", types.Primitive("integer"))
		offer("position in the count", index, edit.String("$node_index"))
		if address[4] == "requirements" && address[6] == "relationship" {
			offer("position in the count", index, edit.String("$relationship_index"))
		}
	}
}

// readingWord reports whether a function just reads something, and gives the word that its label starts with.
func readingWord(function string) (string, bool) {
	switch function {
	case "get_property", "get_attribute":
		return "", true
	case "get_input":
		return "input", true
	case "value", "node_index", "relationship_index":
		return strings.ReplaceAll(function, "_", " "), true
	}
	return "", false
}

// readingOf words a call that just reads an input, a property or an attribute, and gives "" for anything else.
func readingOf(e *model.Expr) string {
	first, reads := readingWord(e.Func)
	if e.Kind != model.Call || !reads {
		return ""
	}
	var words []string
	if first != "" {
		words = []string{first}
	}
	for _, arg := range e.Args {
		if arg.Kind != model.Literal {
			return ""
		}
		if arg.Word() != "CAPABILITY" && arg.Word() != "RELATIONSHIP" {
			words = append(words, arg.Value.Text())
		}
	}
	return strings.Join(words, " · ")
}

func (p *part) binding() string {
	if p.written == nil {
		return ""
	}
	return readingOf(dialect.ExprOf(p.dialect, p.written))
}
