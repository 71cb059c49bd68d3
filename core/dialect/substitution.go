package dialect

import (
	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
)

func (d *decoder) substitution(f field) *model.Substitution {
	if !d.is(field{f.key, f.value, &model.Header{}}, syntax.Map) {
		return nil
	}
	s := &model.Substitution{Header: f.header()}
	for keyname, f := range d.fields(&s.Header, substitutionShape) {
		switch keyname {
		case "node_type":
			s.NodeType = d.name(f)
		case "substitution_filter":
			s.Filter = d.filter(f, "SELF")
		case "properties":
			s.Properties = d.valueMappings(f)
		case "attributes":
			s.Attributes = d.valueMappings(f)
		case "capabilities":
			s.Capabilities = lowerAll(d.named(f), d.portMapping)
		case "requirements":
			s.Requirements = d.requirementMappings(f)
		case "interfaces":
			s.Operations = d.operationMappings(f)
		}
	}
	return s
}

func (d *decoder) valueMappings(f field) []*model.ValueMapping {
	var all []*model.ValueMapping
	d.is(f, syntax.Map)
	for key, item := range f.value.Entries() {
		entry := field{key, item, f.owner}
		if m := d.mappedMember(entry); m != nil {
			d.mappedValue(m, entry)
			all = append(all, m)
		}
	}
	return all
}

// mappedMember reads the key of a property or attribute mapping (§15.2).
func (d *decoder) mappedMember(f field) *model.ValueMapping {
	if f.key.Kind == syntax.String {
		return &model.ValueMapping{Name: f.name()}
	}
	parts := f.key.Items
	part := func(i int) field { return field{&node{Text: "the mapping"}, &parts[i], f.owner} }
	switch n := len(parts); {
	case f.key.Kind != syntax.Seq:
	case n == 3 && parts[0].Text == "CAPABILITY":
		return &model.ValueMapping{Capability: d.name(part(1)), Name: d.name(part(2))}
	case (n == 3 || n == 4) && parts[0].Text == "RELATIONSHIP":
		m := &model.ValueMapping{Requirement: d.name(part(1)), Name: d.name(part(n - 1))}
		if n == 4 && parts[2].Text == "ALL" {
			m.Index = model.All
		} else if n == 4 {
			m.Index, _ = d.count(part(2))
		}
		return m
	}
	f.owner.Partial = true
	d.diags.Add(diag.WrongShape, f.key.Span, "a mapping starts with a name, [ CAPABILITY, capability, name ] or [ RELATIONSHIP, requirement, index, name ]")
	return nil
}

func (d *decoder) mappedValue(m *model.ValueMapping, f field) {
	if d.version == v20 {
		if f.value.Kind == syntax.Seq && f.value.Len() == 1 {
			d.diags.Add(diag.ForeignSyntax, f.value.Span, "in TOSCA 2.0, a mapping is just a name, not a list").OfferText(f.value.Items[0].Span.Text())
			f = f.with(&f.value.Items[0])
		}
		m.Parameter = d.name(f)
		return
	}
	if inner := f.value.Get("mapping"); inner != nil {
		f = f.with(inner)
	} else if inner := f.value.Get("value"); inner != nil && f.value.Len() == 1 {
		m.Constant = d.expr(inner)
		return
	}
	switch e := d.expr(f.value); {
	case e.Func == "get_input" && len(e.Args) == 1:
		m.Parameter = d.name(f.with(e.Args[0].Syntax))
	case f.value.Kind == syntax.String:
		m.Parameter, m.Constant = f.with(f.value).valueName(), e
	case f.value.Kind == syntax.Seq && f.value.Len() == 1 && f.value.Items[0].Kind == syntax.String:
		m.Parameter, m.Constant = f.with(&f.value.Items[0]).valueName(), e
	case f.value.Kind == syntax.Seq && f.value.Len() > 1:
		m.Inner, m.Constant = d.mapping(f), e
	default:
		m.Constant = e
	}
}

func (f field) valueName() model.Name { return model.Name{Text: f.value.Text, Span: f.value.Span} }

func (d *decoder) requirementMappings(f field) []*model.PortMapping {
	if d.version&v1 != 0 && f.value.Kind != syntax.Seq {
		return lowerAll(d.named(f), d.portMapping)
	}
	if f.value.Kind == syntax.Map {
		return lowerAll(d.either(f, syntax.Seq), d.portMapping)
	}
	var all []*model.PortMapping
	for item := range d.items(f) {
		if item.value.Kind != syntax.Map || item.value.Len() != 1 {
			d.wrongShape(item, "a list of maps with one key each")
			continue
		}
		entry, count := field{&item.value.Items[0], &item.value.Items[1], f.owner}, int64(0)
		if key := entry.key; key.Kind == syntax.Seq && key.Len() == 2 {
			entry.key = &key.Items[0]
			count, _ = d.count(entry.with(&key.Items[1]))
		}
		m := d.portMapping(entry)
		m.Name, m.Count = d.name(f.with(entry.key)), count
		all = append(all, m)
	}
	return all
}

func (d *decoder) portMapping(f field) *model.PortMapping {
	m := &model.PortMapping{Name: f.name()}
	if f.value.Kind == syntax.Map && d.version&v1 != 0 { // the long form, which may give values in place of a mapping
		header := f.header()
		for keyname, inner := range d.fields(&header, mappingShape) {
			if keyname == "mapping" {
				m.Targets = d.ports(f.with(inner.value))
			} else {
				d.diags.Add(diag.NotChecked, inner.key.Span, "%q has no effect in a mapping; assign values to the substituted node", keyname)
			}
		}
		return m
	}
	m.Targets = d.ports(f)
	return m
}

// ports reads [ node, member ], a node, or a list of those. Two plain names are read as the first;
// the checker knows whether they are two selectable nodes.
func (d *decoder) ports(f field) []model.Port {
	n := f.value
	switch {
	case (n.Kind == syntax.Null || n.Kind == syntax.Seq && n.Len() == 0) && d.version&v1 != 0:
		d.reportEmpty(f)
		return nil
	case n.Kind != syntax.Seq:
		return []model.Port{{Span: n.Span, Node: d.name(f)}}
	case n.Len() == 2 && n.Items[0].Kind != syntax.Seq && n.Items[1].Kind != syntax.Seq:
		return []model.Port{{Span: n.Span, Node: d.name(f.with(&n.Items[0])), Member: d.name(f.with(&n.Items[1]))}}
	}
	var all []model.Port
	for item := range d.items(f) {
		all = append(all, d.ports(item)...)
	}
	return all
}

func (d *decoder) operationMappings(f field) []*model.OperationMapping {
	var all []*model.OperationMapping
	for iface := range d.named(f) {
		if iface.value.Kind == syntax.Seq && d.version&v1 != 0 {
			d.diags.Add(diag.NotChecked, iface.value.Span, "interface %q is mapped to a node's interface, not to workflows, so the mapping has no effect", iface.key.Text)
			continue
		}
		for op := range d.named(iface) {
			all = append(all, &model.OperationMapping{Interface: iface.name(), Operation: op.name(), Workflow: d.name(op)})
		}
	}
	return all
}
