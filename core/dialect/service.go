package dialect

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/value"
)

var (
	nodeDirectives  = []string{"create", "select", "substitute", "noop"}
	scopeDirectives = []string{"internal", "external"}
	oldDirectives   = map[string]string{"selectable": "select", "substitutable": "substitute"}
)

func (d *decoder) service(f field) *model.Service {
	s := &model.Service{Header: f.header()}
	templates := func(s *shape) func(field) *model.Template {
		return func(f field) *model.Template { return d.template(f, s) }
	}
	nodes := false
	for keyname, f := range d.fields(&s.Header, serviceShape) {
		switch keyname {
		case "inputs":
			s.Inputs = d.parameters(f)
		case "outputs":
			s.Outputs = d.parameters(f)
		case "node_templates":
			s.Nodes, nodes = d.nodeTemplates(f), true
		case "relationship_templates":
			s.Relationships = lowerAll(d.named(f), templates(relationshipTemplateShape))
		case "groups":
			s.Groups = lowerAll(d.named(f), templates(groupShape))
		case "policies":
			s.Policies = lowerAll(d.unique(d.either(f, syntax.Seq), "policy"), templates(policyShape))
		case "workflows":
			s.Workflows = lowerAll(d.named(f), d.workflow)
		case "functions":
			s.Functions = lowerAll(d.named(f), d.function)
		case "substitution_mappings":
			s.Substitution = d.substitution(f)
		}
	}
	if !nodes && d.version == v20 && f.value.Kind == syntax.Map && !s.Partial {
		d.diags.Add(diag.EmptySection, f.key.Span, "the service template has no \"node_templates\"")
	}
	return s
}

func (d *decoder) template(f field, s *shape) *model.Template {
	t := &model.Template{Header: f.header()}
	for keyname, f := range d.fields(&t.Header, s) {
		d.templateField(t, keyname, f)
	}
	if s.find("copy") != nil && !t.Type.Given() && !t.Copy.Given() {
		d.missing(&t.Header, s, "type")
	}
	return t
}

func (d *decoder) templateField(t *model.Template, keyname string, f field) {
	switch keyname {
	case "type":
		t.Type = d.name(f)
	case "copy":
		t.Copy = d.name(f)
	case "properties":
		t.Properties = d.assignments(f)
	case "attributes":
		t.Attributes = d.attributeAssignments(f)
	case "interfaces":
		t.Interfaces = d.interfaces(f, inTemplate)
	case "artifacts":
		t.Artifacts = d.artifacts(f)
	case "capabilities":
		t.Capabilities = lowerAll(d.named(f), d.capabilityAssignment)
	case "requirements":
		t.Requirements = lowerAll(d.sequenced(f), d.requirementAssignment)
	case "directives":
		t.Directives = lowerAll(d.items(f), d.nodeDirective)
	case "node_filter":
		t.Filter = d.filter(f, "SELF")
	case "count":
		t.Count = d.expr(f.value)
	case "occurrences":
		if occurrences := d.countRange(f); t.Count == nil {
			t.Count = literal(f.value, value.Int(occurrences.Min))
		}
	case "members", "targets":
		t.Members = d.names(f)
	case "triggers":
		t.Triggers = d.triggers(f)
	}
}

func (d *decoder) nodeDirective(f field) model.Name {
	d.expectWords(f.value, slices.Values(nodeDirectives))
	if current, found := oldDirectives[f.value.Text]; found {
		if d.version == v20 {
			d.diags.Add(diag.ForeignSyntax, f.value.Span, "in TOSCA 2.0, directive %q is %q", f.value.Text, current).OfferText(current)
		}
		return model.Name{Text: current, Span: f.value.Span}
	}
	if word := f.value.Text; d.version&v1 != 0 && word != "" && !slices.Contains(nodeDirectives, word) && diag.Nearest(word, slices.Values(nodeDirectives)) == "" {
		d.diags.Add(diag.Doubtful, f.value.Span, "directive %q is for another tool, and has no effect here", word)
		return model.Name{Span: f.value.Span}
	}
	return d.oneOf(f, "directive of a node", nodeDirectives)
}

func (d *decoder) scopes(f field) []model.Name {
	return lowerAll(d.items(f), func(f field) model.Name { return d.oneOf(f, "directive here", scopeDirectives) })
}

func (d *decoder) capabilityAssignment(f field) *model.CapabilityAssignment {
	c := &model.CapabilityAssignment{Header: f.header()}
	for keyname, f := range d.fields(&c.Header, capabilityAssignmentShape) {
		switch keyname {
		case "properties":
			c.Properties = d.assignments(f)
		case "attributes":
			c.Attributes = d.attributeAssignments(f)
		case "directives":
			c.Directives = d.scopes(f)
		}
	}
	return c
}

func (d *decoder) requirementAssignment(f field) *model.RequirementAssignment {
	r := &model.RequirementAssignment{Header: f.header()}
	if f.value.IsScalar() || f.value.Kind == syntax.Seq || d.isCall(f.value) {
		d.target(r, f)
		return r
	}
	for keyname, f := range d.fields(&r.Header, requirementAssignmentShape) {
		switch keyname {
		case "node":
			d.target(r, f)
		case "capability":
			r.Capability = d.name(f)
		case "relationship":
			r.Relationship = d.relationshipAssignment(f)
		case "node_filter":
			r.Filter = d.filter(f, "SELF", "TARGET")
		case "count":
			r.Count = d.expr(f.value)
		case "occurrences":
			d.occurrences(r, f)
		case "allocation":
			r.Allocation = d.assignments(f)
		case "directives":
			r.Directives = d.scopes(f)
		case "optional":
			r.Optional = d.boolean(f)
		}
	}
	return r
}

func (d *decoder) target(r *model.RequirementAssignment, f field) {
	if f.value.Kind == syntax.Seq && f.value.Len() == 2 {
		r.Index = d.expr(&f.value.Items[1])
		f = f.with(&f.value.Items[0])
	}
	r.Node = d.name(f)
}

// occurrences reads the 1.x range of an assignment as its least count, which is optional if that is none.
func (d *decoder) occurrences(r *model.RequirementAssignment, f field) {
	if f.value.Kind == syntax.Int {
		r.Count = d.expr(f.value)
		return
	}
	occurrences := d.countRange(f)
	r.Optional = occurrences.Min == 0
	r.Count = literal(f.value, value.Int(max(occurrences.Min, min(occurrences.Max, 1))))
}

func (d *decoder) relationshipAssignment(f field) *model.Template {
	if f.value.Kind != syntax.Map {
		return &model.Template{Header: f.header(), Type: d.name(f)}
	}
	return d.template(f, relationshipShape)
}
