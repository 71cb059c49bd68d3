package upgrade

import (
	"slices"

	"libretto/core/edit"
	"libretto/core/model"
	"libretto/core/syntax"
)

func (t *translator) service(s *model.Service) {
	t.properties(s.Inputs, s.Outputs)
	for _, template := range slices.Concat(s.Nodes, s.Relationships, s.Groups, s.Policies) {
		t.template(template)
	}
	for _, w := range s.Workflows {
		t.workflow(w)
	}
	if s.Substitution != nil {
		t.substitution(s)
	}
}

func (t *translator) template(template *model.Template) {
	t.interfaces(template.Interfaces)
	t.triggers(template.Triggers)
	t.filter(template.Syntax, "node_filter", template.Filter)
	if template.Filter != nil && template.Directives == nil {
		t.addEntry(template.Syntax, "directives: [ select ]")
	}
	if template.Syntax.Get("instance_count") != nil {
		t.remove(template.Syntax, "occurrences")
	} else if template.Count != nil {
		t.set(template.Syntax, "occurrences", "count", renderer{translator: t}.expr(template.Count))
	}
	for _, a := range template.Attributes {
		if key, long := template.Syntax.Get("attributes").Entry(a.Name.Text); long != a.Value.Syntax {
			short := renderer{translator: t, self: "SELF"}.expr(a.Value)
			t.replaceEntry(key, long, key.Span.Text()+": "+edit.Inline(&short))
		}
	}
	for _, c := range template.Capabilities {
		t.remove(c.Syntax, "occurrences")
	}
	for _, r := range template.Requirements {
		t.filter(r.Syntax, "node_filter", r.Filter)
		if r.Count != nil {
			t.set(r.Syntax, "occurrences", "count", renderer{translator: t}.expr(r.Count))
		}
		if r.Optional {
			t.addEntry(r.Syntax, "optional: true")
		}
		if r.Relationship != nil {
			t.template(r.Relationship)
		}
	}
}

func (t *translator) filter(holder *syntax.Node, keyname string, condition *model.Expr) {
	if condition != nil {
		t.set(holder, keyname, keyname, renderer{translator: t, self: "SELF"}.expr(condition))
	}
}

func (t *translator) triggers(all []*model.Trigger) {
	for _, trigger := range all {
		for key := range trigger.Syntax.Get("condition").Entries() {
			if slices.Contains([]string{"period", "evaluations", "method"}, key.Text) {
				t.note(key.Span, "a condition in TOSCA 2.0 has no %s, so it was left out", key.Text)
			}
		}
		if trigger.Condition != nil && trigger.Condition.Value.IsKnown() {
			t.filter(trigger.Syntax, "condition", trigger.Condition)
		}
	}
}

func (t *translator) workflow(w *model.Workflow) {
	t.properties(w.Inputs, w.Outputs)
	var terms []syntax.Node
	for _, precondition := range w.Preconditions {
		if precondition.Requirement.Given() {
			t.note(precondition.Requirement.Span, "a precondition on a relationship must be rewritten by hand, as a path")
		}
		if len(precondition.Filter) > 0 {
			terms = append(terms, renderer{translator: t, self: precondition.Target.Text}.all(precondition.Filter))
		}
	}
	if terms != nil {
		t.set(w.Syntax, "preconditions", "precondition", conjunction(terms))
	}
	for _, step := range w.Steps {
		if len(step.Filter) > 0 {
			t.set(step.Syntax, "filter", "filter", edit.List(renderer{translator: t, self: "SELF"}.all(step.Filter)))
		}
	}
}

// substitution turns constants into the filter that they stand for, and writes out the mappings that go by name.
func (t *translator) substitution(s *model.Service) {
	decl := s.Substitution
	r := renderer{translator: t, self: "SELF"}
	for key, long := range decl.Syntax.Get("capabilities").Entries() {
		if port := long.Get("mapping"); port != nil && long.Len() == 1 {
			t.replaceEntry(key, long, key.Span.Text()+": "+edit.Inline(port))
		}
	}
	var terms []syntax.Node
	if decl.Filter != nil {
		terms = append(terms, r.expr(decl.Filter))
	}
	checked := serviceOf(t.design, s)
	if checked == nil {
		return
	}
	properties, attributes := edit.Map(), edit.Map()
	for _, m := range checked.Substitution.Properties {
		switch {
		case m.Parameter != nil:
			properties.Items = append(properties.Items, edit.String(m.Name.Text), edit.String(m.Parameter.Name))
		case m.Constant != nil:
			terms = append(terms, function("equal", function("get_property", edit.String("SELF"), edit.String(m.Name.Text)), r.expr(m.Constant.Expr)))
		default:
			t.note(m.Inner.Span(), "the mapping of property %q to %s was left out; in TOSCA 2.0, map it to an input, and assign that to the node", m.Name.Text, edit.Inline(m.Inner.Syntax))
		}
	}
	for _, m := range checked.Substitution.Attributes {
		if m.Parameter == nil {
			t.note(m.Inner.Span(), "the mapping of attribute %q to %s was left out; in TOSCA 2.0, map it to an output that reads this", m.Name.Text, edit.Inline(m.Inner.Syntax))
			continue
		}
		attributes.Items = append(attributes.Items, edit.String(m.Name.Text), edit.String(m.Parameter.Name))
	}
	t.put(decl.Syntax, "properties", properties)
	t.put(decl.Syntax, "attributes", attributes)
	if terms != nil {
		t.put(decl.Syntax, "substitution_filter", conjunction(terms))
	}
}

// put gives a map an entry, or takes it away if its value is empty.
func (t *translator) put(holder *syntax.Node, keyname string, value syntax.Node) {
	switch old := holder.Get(keyname); {
	case old != nil && edit.Equal(old, &value):
	case old != nil:
		t.set(holder, keyname, keyname, value)
	case value.Len() > 0:
		t.addEntry(holder, keyname+": "+edit.Inline(&value))
	}
}
