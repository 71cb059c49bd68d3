package studio

import (
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"

	"libretto/core/check"
	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/form"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

const maxSources = 50

// Sources implements API.
func (s *Service) Sources(query SourceQuery) (Sources, error) {
	sources := Sources{Found: []Source{}}
	if s.good == nil {
		return sources, nil
	}
	p, err := s.good.partAt(query.Address)
	if err != nil || p.leaf == nil || p.leaf.bound == nil {
		return sources, nil //nolint:nilerr // what is gone can be bound to nothing
	}
	words := strings.Fields(strings.ToLower(query.Search))
	wanted := p.leaf.bound.Schema
	if query.Item {
		wanted = wanted.Entry()
	}
	for source := range p.sources(wanted) {
		text := strings.ToLower(source.Label + " " + source.Kind)
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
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
		if !p.inService() || address[2] == "inputs" || p.step == "count" { // those two are needed before there are nodes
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
func (p *part) sources(wanted *types.Schema) iter.Seq[Source] {
	return func(yield func(Source) bool) {
		more, bound := true, p.leaf.bound
		offer := func(kind string, from *types.Property, call syntax.Node) {
			if more && supplies(from.Schema, wanted) {
				more = yield(Source{Label: readingOf(dialect.ExprOf(p.dialect, &call)), Kind: kind, Value: Draft{Text: edit.Inline(&call), YAML: true}})
			}
		}
		for _, input := range p.service.Inputs.Items() {
			if p.inService() && input.Decl != bound.Decl {
				offer("input", input, edit.Call(p.dialect, "get_input", edit.String(input.Name)))
			}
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

// readingOf words a call that just reads an input, a property or an attribute, and gives "" for anything else.
func readingOf(e *model.Expr) string {
	if e.Kind != model.Call || !slices.Contains([]string{"get_input", "get_property", "get_attribute"}, e.Func) {
		return ""
	}
	var words []string
	if e.Func == "get_input" {
		words = []string{"input"}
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

// promotable reports whether an input can take the place of a value: the value is a constant within a template.
func (p *part) promotable() bool {
	return p.leaf != nil && p.leaf.bound != nil && p.inService() && p.self() != nil &&
		(p.written == nil || dialect.ExprOf(p.dialect, p.written).Kind == model.Literal)
}

func (p *part) promote() (*syntax.Node, error) {
	if !p.promotable() {
		return nil, errors.New("only a constant can become an input")
	}
	name := p.inputName()
	call := edit.Call(p.dialect, "get_input", edit.String(name))
	inputs, _ := p.root(p.within(nil, &call)).reach(serviceStep, "inputs")
	if inputs.written.Len() > 0 && inputs.written.Kind != syntax.Map || inputs.written.IsScalar() {
		return nil, errors.New("inputs is not a map; correct that in the text first")
	}
	all := edit.Map()
	if inputs.written.Is(syntax.Map) {
		all = *inputs.written
	}
	return inputs.within(nil, new(edit.With(all, edit.Path{name}, p.inputDefinition()))), nil
}

// inputName is that of the value or, if that is taken or says too little, one that starts with its template's.
func (p *part) inputName() string {
	name := p.leaf.bound.Name
	if p.service.Inputs.Has(name) || name == "count" || name == "name" {
		name = p.address()[3] + "_" + name
	}
	free := name
	for n := 2; p.service.Inputs.Has(free); n++ {
		free = name + "_" + strconv.Itoa(n)
	}
	return free
}

// inputDefinition gives an input the type, rules and secrecy of the value, and a default that changes nothing.
func (p *part) inputDefinition() syntax.Node {
	of, usual := p.leaf.bound, p.written
	if usual == nil && p.leaf.field.Default != nil && !p.leaf.field.Default.YAML {
		usual, _ = p.leaf.write(*p.leaf.field.Default)
	} else if given := of.Given(); usual == nil && given != nil && given.Kind == model.Literal {
		usual = given.Syntax // a secret, which the field does not hold
	}
	schema := of.Schema
	if schema.ValueKind() == value.UnknownKind && usual.IsScalar() {
		schema = types.Of(value.FromSyntax(usual))
	}
	definition := p.schemaSyntax(schema, form.MaxNesting)
	set := func(key string, v syntax.Node) { definition = edit.With(definition, edit.Path{key}, v) }
	if description := strings.TrimSpace(of.Description); description != "" {
		set("description", edit.String(description))
	}
	if usual != nil {
		set("default", *usual)
	} else if !of.Required {
		set("required", syntax.Node{Kind: syntax.Bool, Text: "false"})
	}
	condition := edit.Condition{In: p.dialect}
	if rules := condition.Write(condition.Adopt(p.clausesOf(of))); rules != nil && p.dialect.Dollars {
		set("validation", *rules)
	} else if rules != nil {
		set("constraints", *rules)
	}
	if of.Schema.Secret() {
		set("metadata", edit.Map(edit.String("sensitive"), edit.Flag(p.dialect, "true")))
	}
	return definition
}

// clausesOf collects the rules that compare a property with constants. The others still hold where the input is used.
func (d *document) clausesOf(property *types.Property) []edit.Clause {
	var all []edit.Clause
	for ; property != nil && property.Decl.Name.Given(); property = property.Parent {
		in := d.design.Program.UnitOf(property.Decl.Name.Span).File.Dialect
		for _, keyname := range []string{"validation", "constraints"} {
			if written := property.Decl.Syntax.Get(keyname); written != nil && !property.Decl.Short {
				clauses, _ := edit.Condition{In: in}.Read(written)
				all = append(all, slices.DeleteFunc(clauses, func(c edit.Clause) bool { return dialect.ExprOf(in, &c.Operand).Kind != model.Literal })...)
			}
		}
	}
	return all
}

// schemaSyntax writes a schema with the names that its types have in this file.
func (d *document) schemaSyntax(schema *types.Schema, depth int) syntax.Node {
	written := edit.Map()
	if schema == nil || schema.Type == nil {
		return written
	}
	for ancestor := range schema.Type.Ancestry() {
		if names := d.typeNames(model.DataKind, func(t *types.Type) bool { return t != nil && t.Same(ancestor) }); len(names) > 0 {
			written = edit.Map(edit.String("type"), edit.String(names[0]))
			break
		}
	}
	if schema.Type.Unit == nil && depth > 0 && !schema.IsRange() {
		if entry := d.schemaSyntax(schema.Entry(), depth-1); entry.Len() > 0 {
			written = edit.With(written, edit.Path{"entry_schema"}, entry)
		}
	}
	return written
}
