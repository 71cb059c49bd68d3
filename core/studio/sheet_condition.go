package studio

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/form"
	"libretto/core/syntax"
	"libretto/core/types"
)

// A clauseSubject is what a clause can test.
type clauseSubject struct {
	capability, property string
	schema               *types.Schema
}

func (s clauseSubject) label() string {
	if s.capability == "" {
		return s.property
	}
	return s.capability + " · " + s.property
}

// clauseEditor shows a condition as rows of subject, test and operand.
type clauseEditor struct {
	edit.Condition
	subjects []clauseSubject
}

// asValidation lays out the validation clause, or the constraints, of a value.
func asValidation(schema *types.Schema) layout {
	return func(p *part) { clauseEditor{edit.Condition{In: p.dialect}, []clauseSubject{{schema: schema}}}.apply(p) }
}

// asFilter lays out a filter for nodes of any of some types, which a path leads to.
func asFilter(of []*types.Type, start ...string) layout {
	return func(p *part) {
		e := clauseEditor{Condition: edit.Condition{In: p.dialect, Start: start}}
		seen := map[string]bool{}
		add := func(capability string, t *types.Type) {
			for _, property := range t.Properties.Items() {
				if subject := (clauseSubject{capability, property.Name, property.Schema}); !seen[subject.label()] {
					seen[subject.label()], e.subjects = true, append(e.subjects, subject)
				}
			}
		}
		for _, t := range of {
			add("", t)
			for _, capability := range t.Capabilities.Items() {
				add(capability.Name, capability.Type)
			}
		}
		e.apply(p)
	}
}

// asCondition lays out when a trigger, a step or a workflow applies to its targets.
func asCondition(targets []*check.Template) layout {
	return func(p *part) {
		if p.dialect.Dollars {
			asExpression(ofSchema(p.name, condition.schema))(p)
			p.leaf.condition, p.leaf.field.Unset = asCondition(targets), "Always"
			return
		}
		// Up to 1.3 it is a list of attributes, each with its constraints, and of further such lists.
		names, schemas := []string{"and", "or", "not"}, map[string]*types.Schema{}
		for _, t := range check.WithMembers(targets) {
			for _, attribute := range t.Type.Attributes.Items() {
				schemas[attribute.Name] = attribute.Schema
			}
		}
		collection{noun: "condition", listed: true, repeats: true, names: append(slices.Sorted(maps.Keys(schemas)), names...), each: func(p *part) {
			if slices.Contains(names, p.name) || p.name == "assert" {
				onItsOwn(asCondition(targets))(p)
			} else {
				asValidation(schemas[p.name])(p)
			}
		}}.apply(p)
	}
}

// asConditions lays out several conditions, all of which must hold.
func asConditions(targets []*check.Template) layout {
	return func(p *part) {
		if p.dialect.Dollars {
			asItems("condition", asCondition(targets))(p)
		} else {
			asCondition(targets)(p)
		}
	}
}

func (e clauseEditor) apply(p *part) {
	var before []edit.Clause
	if p.written != nil {
		before, _ = e.Read(p.written)
	}
	for _, clause := range before { // a filter may test what only a derived type has
		subject := clauseSubject{capability: clause.Capability, property: clause.Property}
		if _, known := e.subject(subject.label()); !known {
			e.subjects = append(e.subjects, subject)
		}
	}
	p.leaf = &leaf{
		field: Field{Type: "condition", Control: form.ControlClauses, Fields: e.fields()},
		read: func(n *syntax.Node) *Draft {
			draft := &Draft{}
			for _, clause := range before {
				draft.Items = append(draft.Items, e.draft(clause))
			}
			if before == nil && (n.Len() > 0 || n.IsScalar()) {
				draft.Text, draft.YAML = edit.Inline(n), true
			}
			return draft
		},
		write: func(draft Draft) (*syntax.Node, error) { return e.write(draft, before) },
	}
	if e.In.Dollars { // it is a function like any other
		p.leaf.bound, p.leaf.condition = ofSchema(p.name, condition.schema), e.apply
		if e.Start == nil {
			p.leaf.validated = ofSchema("value", e.subjects[0].schema)
		}
	}
}

func (e clauseEditor) fields() []Field {
	subject := Field{Name: "subject", Label: "Property", Control: form.ControlChoice, Required: true}
	for _, s := range e.subjects {
		subject.Choices = append(subject.Choices, s.label())
	}
	test := Field{Name: "test", Label: "Test", Control: form.ControlChoice, Required: true}
	for _, t := range e.Tests() {
		test.Choices = append(test.Choices, t.Words)
	}
	operand := Field{Name: "operand", Label: "Value", Control: form.ControlText, Description: "Separate several values with commas."}
	if e.Start == nil {
		return []Field{test, operand}
	}
	return []Field{subject, test, operand}
}

func (e clauseEditor) subject(label string) (clauseSubject, bool) {
	if i := slices.IndexFunc(e.subjects, func(s clauseSubject) bool { return s.label() == label }); i >= 0 {
		return e.subjects[i], true
	}
	return clauseSubject{}, false
}

func (e clauseEditor) draft(clause edit.Clause) Draft {
	var row Draft
	if e.Start != nil {
		row.Items = []Draft{{Key: "subject", Text: clauseSubject{capability: clause.Capability, property: clause.Property}.label()}}
	}
	operand := Draft{Text: edit.Inline(&clause.Operand), YAML: true}
	word := func(n *syntax.Node) *Draft {
		return form.DraftOf(&Field{Control: form.ControlText}, dialect.ExprOf(e.In, n))
	}
	if clause.Test.Operand != edit.Several {
		operand = *word(&clause.Operand)
	} else if clause.Operand.Kind == syntax.Seq {
		var words []string
		for item := range clause.Operand.Elements() {
			if w := word(item); !w.YAML && !strings.Contains(w.Text, ",") && w.Text == strings.TrimSpace(w.Text) {
				words = append(words, w.Text)
			}
		}
		if len(words) > 0 && len(words) == clause.Operand.Len() {
			operand = Draft{Text: strings.Join(words, ", ")}
		}
	}
	operand.Key = "operand"
	row.Items = append(row.Items, Draft{Key: "test", Text: clause.Test.Words}, operand)
	return row
}

// write leaves out the rows that are not filled in yet.
func (e clauseEditor) write(draft Draft, before []edit.Clause) (*syntax.Node, error) {
	if draft.YAML {
		return form.Writer{}.Write(nil, draft)
	}
	var clauses []edit.Clause
	tests := e.Tests()
	for _, row := range draft.Items {
		if i := slices.IndexFunc(before, func(c edit.Clause) bool { return reflect.DeepEqual(e.draft(c), row) }); i >= 0 {
			clauses = append(clauses, before[i])
			continue
		}
		subject, known := e.subject(itemOf(row, "subject").Text)
		i := slices.IndexFunc(tests, func(t edit.Test) bool { return t.Words == itemOf(row, "test").Text })
		if !known || i < 0 || itemOf(row, "operand").Text == "" {
			continue
		}
		operand, err := e.operand(tests[i], subject.schema, itemOf(row, "operand"))
		if err != nil {
			return nil, err
		}
		if operand != nil {
			clauses = append(clauses, edit.Clause{Capability: subject.capability, Property: subject.property, Test: tests[i], Operand: *operand})
		}
	}
	return e.Write(clauses), nil
}

func (e clauseEditor) operand(test edit.Test, schema *types.Schema, typed Draft) (*syntax.Node, error) {
	w := form.Writer{Dollars: e.In.Dollars}
	switch {
	case test.Operand == edit.Length:
		schema = types.Primitive("integer")
	case test.Operand == edit.Text:
		schema = types.Primitive("string")
	case test.Operand == edit.Several && !typed.YAML:
		var several Draft
		for word := range strings.SplitSeq(typed.Text, ",") {
			several.Items = append(several.Items, Draft{Text: strings.TrimSpace(word)})
		}
		list, err := w.Write(types.ListOf(schema), several)
		if list == nil {
			return nil, err
		}
		return new(edit.OneLine(*list)), nil
	}
	return w.Write(schema, typed)
}
