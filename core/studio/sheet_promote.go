package studio

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"libretto/core/assist"
	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// promotable reports whether an input can take the place of a value: the value is a constant within a template.
func (p *part) promotable() bool {
	return p.leaf != nil && p.leaf.bound != nil && p.leaf.condition == nil && p.inService() && p.self() != nil &&
		(p.written == nil && (!p.term || !p.declared) || p.written != nil && dialect.ExprOf(p.dialect, p.written).Kind == model.Literal)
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
	if p.withKey != nil {
		name = p.key.Text
	}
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
	definition := assist.SchemaSyntax(p.design.Types, p.unit, schema)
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
	if of.Schema.Secret() || p.inSecret() {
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
