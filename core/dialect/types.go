package dialect

import (
	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/value"
)

func (d *decoder) typeDefinition(f field, kind model.Kind) *model.Type {
	t := &model.Type{Header: f.header(), Kind: kind}
	t.Schema.Span = t.Name.Span
	var stray func(field)
	if kind == model.InterfaceKind {
		stray = func(f field) { d.inlineOperation(f, typeShapes[kind], &t.Interface, inType) }
	}
	d.eachField(&t.Header, typeShapes[kind], stray, func(keyname string, f field) bool {
		d.typeField(t, keyname, f)
		return true
	})
	if stated := t.Metadata.Get("relationship_kind"); stated != nil {
		t.RelationshipKind = stated.Text
	}
	return t
}

func (d *decoder) typeField(t *model.Type, keyname string, f field) {
	switch keyname {
	case "derived_from", "type":
		t.DerivedFrom = d.name(f)
	case "version":
		d.typeVersion(f)
	case "properties":
		if t.Properties = d.properties(f, propertyShape); t.Kind == model.DataKind {
			d.needsEntries(f, syntax.Map)
		}
	case "attributes":
		t.Attributes = d.properties(f, attributeShape)
	case "capabilities":
		t.Capabilities = lowerAll(d.named(f), d.capability)
	case "requirements":
		t.Requirements = lowerAll(d.unique(d.sequenced(f), "requirement"), d.requirement)
	case "interfaces":
		t.Interfaces = d.interfaces(f, inType)
	case "artifacts":
		t.Artifacts = d.artifacts(f)
	case "triggers":
		t.Triggers = d.triggers(f)
	case "kind":
		t.RelationshipKind = d.text(f)
	case "mime_type":
		t.MimeType = d.text(f)
	case "file_ext":
		t.FileExt = d.names(f)
	case "inputs", "operations", "notifications":
		d.interfaceField(&t.Interface, keyname, f, inType)
	case "data_type", "units", "prefixes", "canonical_unit":
		d.scalarField(t, keyname, f)
	default:
		d.restriction(&t.Valid, keyname, f)
		d.schemaField(&t.Schema, keyname, f)
	}
}

func (d *decoder) typeVersion(f field) {
	_, err := value.Version(f.value.Text)
	switch {
	case f.value.Kind == syntax.Float && err == nil, f.value.Kind == syntax.Int && d.version&v1 != 0:
		offerQuotes(d.diags.Add(diag.UnquotedVersion, f.value.Span, "version %s must be in quotes, or YAML reads it as a number", f.value.Text), f.value)
	case f.value.Kind != syntax.String:
		d.wrongShape(field{f.key, f.value, &model.Header{}}, `a version such as "1.2"`)
	case err != nil:
		d.diags.Add(diag.TypeMismatch, f.value.Span, "%q is not a version: %v", f.value.Text, err)
	}
}

func (d *decoder) restriction(r *model.Restrictions, keyname string, f field) {
	switch keyname {
	case "valid_source_node_types":
		r.Sources = d.names(f)
	case "valid_target_node_types":
		r.Targets = d.names(f)
	case "valid_capability_types":
		r.Capabilities = d.names(f)
	case "valid_relationship_types":
		r.Relationships = d.names(f)
	case "members", "targets":
		r.Members = d.names(f)
		return
	default:
		return
	}
	d.needsEntries(f, syntax.Seq)
}

// needsEntries is for a section in which TOSCA 2.0 asks for one entry or more.
func (d *decoder) needsEntries(f field, kind syntax.Kind) {
	if d.version == v20 && f.value.Kind == kind && f.value.Len() == 0 && !f.value.Partial {
		d.reportEmpty(f)
	}
}

func (d *decoder) scalarField(t *model.Type, keyname string, f field) {
	if t.Scalar == nil {
		t.Scalar = &model.Scalar{Span: f.key.Span}
	}
	switch keyname {
	case "data_type":
		t.Scalar.DataType = d.name(f)
	case "canonical_unit":
		t.Scalar.Canonical = d.name(f)
	case "units":
		t.Scalar.Units = d.multipliers(f)
	case "prefixes":
		t.Scalar.Prefixes = d.multipliers(f)
	}
}

func (d *decoder) multipliers(f field) []model.Multiplier {
	var all []model.Multiplier
	d.is(f, syntax.Map)
	for key, item := range f.value.Entries() {
		entry := field{key, item, f.owner}
		if v := value.FromSyntax(item); v.IsNumber() && v.Float() > 0 {
			all = append(all, model.Multiplier{Name: entry.name(), Value: v})
		} else {
			d.wrongShape(entry, "a number above zero")
		}
	}
	return all
}

func (d *decoder) capability(f field) *model.Capability {
	c := &model.Capability{Header: f.header()}
	if f.value.Kind == syntax.String {
		c.Type = d.name(f)
		return c
	}
	for keyname, f := range d.fields(&c.Header, capabilityShape) {
		switch keyname {
		case "type":
			c.Type = d.name(f)
		case "properties":
			c.Properties = d.properties(f, propertyShape)
		case "attributes":
			c.Attributes = d.properties(f, attributeShape)
		case "occurrences":
			c.Occurrences = d.countRange(f)
		default:
			d.restriction(&c.Valid, keyname, f)
		}
	}
	return c
}

func (d *decoder) requirement(f field) *model.Requirement {
	r := &model.Requirement{Header: f.header()}
	if f.value.Kind == syntax.String {
		r.Capability = d.name(f)
		return r
	}
	for keyname, f := range d.fields(&r.Header, requirementShape) {
		switch keyname {
		case "capability":
			r.Capability = d.name(f)
		case "node":
			r.Node = d.name(f)
		case "relationship":
			r.Relationship = d.relationshipDefinition(f)
		case "node_filter":
			r.Filter = d.filter(f, "SELF", "TARGET")
		case "count_range":
			r.Count = d.countRange(f)
		}
	}
	return r
}

func (d *decoder) relationshipDefinition(f field) *model.Type {
	t := &model.Type{Header: f.header(), Kind: model.RelationshipKind}
	if f.value.Kind != syntax.Map {
		t.DerivedFrom = d.name(f)
		return t
	}
	for keyname, f := range d.fields(&t.Header, relationshipShape) {
		d.typeField(t, keyname, f)
	}
	return t
}
