package dialect

import (
	"cmp"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
)

var statuses = []string{"supported", "unsupported", "experimental", "deprecated"}

func (d *decoder) properties(f field, s *shape) []*model.Property {
	return lowerAll(d.named(f), func(f field) *model.Property {
		p := d.property(f, s)
		if s == attributeShape && p.Short { // an attribute is never fixed
			p.Default, p.Value = p.Value, nil
		}
		p.Fixed = p.Value != nil
		return p
	})
}

// parameters reads the definitions of inputs, or of the outputs of a service.
func (d *decoder) parameters(f field) []*model.Property {
	return lowerAll(d.named(f), func(f field) *model.Property {
		p := d.property(f, parameterShape)
		p.Fixed = p.Value != nil && !d.dialect.Overrides
		return p
	})
}

// results reads the outputs of an operation, notification or workflow, whose short form is a mapping.
func (d *decoder) results(f field) []*model.Property {
	return lowerAll(d.named(f), func(f field) *model.Property {
		p := d.property(f, parameterShape)
		if p.Short {
			p.Value, p.Mapping = nil, d.mapping(f)
		}
		p.Fixed = p.Mapping != nil && !d.dialect.Overrides
		return p
	})
}

// arguments reads the inputs of a template's interface or operation.
func (d *decoder) arguments(f field) []*model.Property {
	return lowerAll(d.named(f), func(f field) *model.Property {
		defines := f.value.Get("type").Is(syntax.String) && (f.value.Get("value") != nil || f.value.Get("default") != nil)
		if defines && d.version&v1 != 0 && d.keynamesIn(f.value, parameterShape) == f.value.Len() {
			p := d.property(f, parameterShape)
			report := d.diags.Add(diag.LooseDefinition, f.key.Span, "in a template, input %q takes just its value, not a definition", f.key.Text)
			if given := cmp.Or(p.Value, p.Default).Span(); !strings.Contains(given.Text(), "\n") && !f.value.Alias && !strings.Contains(f.value.Span.Text(), "#") {
				report.Offer("Keep just the value", source.Edit{Span: source.Span{File: d.file, Start: f.key.Span.End, End: f.value.Span.End}, Text: ": " + given.Text()})
			}
			return p
		}
		return d.shortProperty(f)
	})
}

func (d *decoder) shortProperty(f field) *model.Property {
	return &model.Property{Header: f.header(), Schema: model.Schema{Span: f.key.Span}, Value: d.expr(f.value), Short: true}
}

// keynamesIn counts the keys of a map that are keynames of s, or slips for them.
func (d *decoder) keynamesIn(n *node, s *shape) int {
	count := 0
	for key := range n.Entries() {
		if s.find(key.Text) != nil || diag.Nearest(key.Text, s.names(d.version)) != "" {
			count++
		}
	}
	return count
}

// property reads a definition, or the short form that is just a value. A map could be either; it
// is a definition if at least half of its keys are keynames.
func (d *decoder) property(f field, s *shape) *model.Property {
	d.expectKeys(f.value, s)
	if f.value.Kind > syntax.Null && (f.value.Kind != syntax.Map || d.isCall(f.value) || 2*d.keynamesIn(f.value, s) < f.value.Len()) {
		return d.shortProperty(f)
	}
	p := &model.Property{Header: f.header(), Schema: model.Schema{Span: f.key.Span}}
	for keyname, f := range d.fields(&p.Header, s) {
		switch keyname {
		case "required":
			required := d.boolean(f)
			p.Required = &required
		case "default":
			p.Default = d.expr(f.value)
		case "value":
			p.Value = d.expr(f.value)
		case "mapping":
			p.Mapping = d.mapping(f)
		case "properties":
			p.Properties = d.properties(f, propertyShape)
		case "external-schema":
			d.diags.Add(diag.NotChecked, f.key.Span, "values are not checked against an external schema")
		case "status":
			d.oneOf(f, "status", statuses)
		default:
			d.schemaField(&p.Schema, keyname, f)
		}
	}
	if p.Value != nil && p.Mapping != nil {
		d.diags.Add(diag.ConflictingKeynames, p.Mapping.Span(), "parameter %q has either a value or a mapping, not both", p.Name.Text)
	}
	return p
}

// mapping reads the path to an attribute, as the call of get_attribute that would read it.
func (d *decoder) mapping(f field) *model.Expr {
	if f.value.Kind != syntax.Seq || f.value.Len() < 2 {
		d.wrongShape(f, "a path to an attribute, such as [ SELF, address ]")
		return nil
	}
	return &model.Expr{Kind: model.Call, Syntax: f.value, Func: "get_attribute", Spelled: "the mapping", Legacy: d.version&v1 != 0, Args: d.exprs(f.value)}
}

func (d *decoder) schema(f field) *model.Schema {
	s := &model.Schema{Span: f.value.Span}
	if f.value.Kind != syntax.Map {
		s.Type = d.name(f)
		return s
	}
	header := f.item()
	for keyname, f := range d.fields(&header, schemaShape) {
		d.schemaField(s, keyname, f)
	}
	if header.Partial && !s.Type.Given() {
		s.Type.Span = s.Span
	}
	return s
}

func (d *decoder) schemaField(s *model.Schema, keyname string, f field) {
	switch keyname {
	case "type":
		s.Type = d.name(f)
	case "validation":
		s.Validation = append(s.Validation, d.expr(f.value))
	case "constraints":
		for item := range d.items(f) {
			d.expectOperators(item.value)
			s.Validation = append(s.Validation, d.constraints(item, call(item.value, "value"))...)
		}
	case "key_schema":
		s.Key = d.schema(f)
	case "entry_schema":
		s.Entry = d.schema(f)
	}
}

func (d *decoder) assignments(f field) []model.Assignment {
	all := make([]model.Assignment, 0, f.value.Len())
	for f := range d.named(f) {
		all = append(all, model.Assignment{Name: f.name(), Value: d.expr(f.value)})
	}
	return all
}

// attributeAssignments also reads the long form of 1.x, which has a description beside the value.
func (d *decoder) attributeAssignments(f field) []model.Assignment {
	all := d.assignments(f)
	for i, a := range all {
		long := a.Value.Syntax
		if inner := long.Get("value"); d.version&v1 != 0 && inner != nil && long.Len() == 2 && long.Get("description") != nil {
			all[i].Value = d.expr(inner)
		}
	}
	return all
}
