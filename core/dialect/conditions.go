package dialect

import (
	"maps"
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/value"
)

// This file lowers the constraints, node filters and conditions of 1.x into calls of functions.

// operators maps each constraint to the function that does its work.
var operators = map[string]string{
	"equal": "equal", "greater_than": "greater_than", "greater_or_equal": "greater_or_equal", "less_than": "less_than",
	"less_or_equal": "less_or_equal", "in_range": "in_range", "valid_values": "valid_values", "pattern": "matches",
	"length": "equal", "min_length": "greater_or_equal", "max_length": "less_or_equal", "schema": "",
}

// constraints reads a constraint clause that applies to subject.
func (d *decoder) constraints(f field, subject *model.Expr) []*model.Expr {
	if f.value.IsScalar() && f.value.Kind != syntax.Null { // with no operator, it is equal (TOSCA 1.3 §3.6.3.3)
		return []*model.Expr{call(f.value, "equal", subject, d.expr(f.value))}
	}
	var all []*model.Expr
	for f := range d.named(f) {
		function, known := operators[f.key.Text]
		left, right := subject, d.expr(f.value)
		switch f.key.Text {
		case "length", "min_length", "max_length":
			left = call(f.key, "length", subject)
		case "pattern": // must match the whole value
			if f.value.IsScalar() {
				right = literal(f.value, value.String("^(?:"+f.value.Text+")$"))
			}
		case "schema":
			d.diags.Add(diag.NotChecked, f.key.Span, "values are not checked against an external schema")
			continue
		}
		if !known && slices.Contains(d.scriptlets, f.key.Text) {
			function = f.key.Text
		} else if !known {
			d.diags.Add(diag.UnknownKeyname, f.key.Span, "there is no constraint %q", f.key.Text).Suggest(f.key.Text, slices.Values(slices.Sorted(maps.Keys(operators))))
			continue
		}
		clause := call(&node{Span: f.key.Span}, function, left, right)
		clause.Spelled = f.key.Text
		if f.value.Span.End > f.key.Span.End {
			clause.Syntax.Span.End = f.value.Span.End
		}
		all = append(all, clause)
	}
	return all
}

// assertion reads what a filter or condition says of one value: a constraint, a list of them, or
// the value that it must equal.
func (d *decoder) assertion(f field, function string, path []string) []*model.Expr {
	subject := pathCall(f.key, function, path)
	d.reads = append(d.reads, subject)
	isClause := func(n *node) bool { return n.Kind == syntax.Map && !d.isCall(n) }
	switch {
	case isClause(f.value):
		return d.constraints(f, subject)
	case f.value.Kind == syntax.Seq && f.value.Len() > 0 && isClause(&f.value.Items[0]):
		return slices.Concat(lowerAll(d.items(f), func(f field) []*model.Expr { return d.constraints(f, subject) })...)
	}
	return []*model.Expr{call(f.value, "equal", subject, d.expr(f.value))}
}

// combine joins conditions with and or or.
func combine(n *node, function string, terms []*model.Expr) *model.Expr {
	switch len(terms) {
	case 0:
		return literal(n, value.Bool(true))
	case 1:
		return terms[0]
	}
	return call(n, function, terms...)
}

// filter reads a node filter or substitution filter. path leads from SELF to the node that it tests.
func (d *decoder) filter(f field, path ...string) *model.Expr {
	if d.version == v20 {
		if f.value.Get("properties") == nil && f.value.Get("capabilities") == nil {
			return d.expr(f.value)
		}
		d.diags.Add(diag.ForeignSyntax, f.key.Span, "in TOSCA 2.0, %q is a condition such as { $equal: [ … ] }, not a list of properties", f.key.Text)
	}
	var terms []*model.Expr
	properties := func(f field, path []string) {
		for f := range d.either(f, syntax.Seq) {
			terms = append(terms, d.assertion(f, "get_property", path)...)
		}
	}
	header := f.header()
	for keyname, f := range d.fields(&header, filterShape) {
		if keyname == "properties" {
			properties(f, path)
			continue
		}
		named := *f.value // the capabilities that are more than a name
		if named.Kind == syntax.Seq {
			named.Items = slices.DeleteFunc(slices.Clone(named.Items), func(item node) bool { return item.Kind == syntax.String })
		}
		for item := range f.value.Elements() {
			if item.Kind == syntax.String {
				terms = append(terms, pathCall(item, HasCapability, path))
			}
		}
		for capability := range d.either(f.with(&named), syntax.Seq) {
			inner, before := capability.header(), len(terms)
			for _, f := range d.fields(&inner, capabilityFilterShape) {
				properties(f, slices.Concat(path, []string{"CAPABILITY", capability.key.Text}))
			}
			if len(terms) == before {
				terms = append(terms, pathCall(capability.key, HasCapability, path))
			}
		}
	}
	return combine(f.value, "and", terms)
}

// HasCapability is the function to which a filter that only names a capability is lowered. No version has it.
const HasCapability = "has_capability"

// pathCall makes a call whose arguments are a path and the name at its end.
func pathCall(name *node, function string, path []string) *model.Expr {
	e := call(name, function)
	for _, word := range append(slices.Clip(path), name.Text) {
		e.Args = append(e.Args, literal(name, value.String(word)))
	}
	return e
}

// condition reads the condition of a trigger, a step or a precondition.
func (d *decoder) condition(f field) *model.Expr {
	if d.version == v20 {
		return d.expr(f.value)
	}
	if inner := f.value.Get("constraint"); inner != nil { // the long form, with a period and a method
		f = f.with(inner)
	}
	if f.value.Kind == syntax.String { // ETSI and others name an expression in a language of their own
		d.diags.Add(diag.NotChecked, f.value.Span, "this condition is text, which cannot be evaluated")
		return literal(f.value, value.Unknown(value.BoolKind))
	}
	return combine(f.value, "and", d.conditionTerms(f))
}

func (d *decoder) conditionTerms(f field) []*model.Expr {
	if f.value.Kind == syntax.Seq {
		return slices.Concat(lowerAll(d.items(f), d.conditionTerms)...)
	}
	var terms []*model.Expr
	for f := range d.named(f) {
		switch f.key.Text {
		case "and", "assert":
			terms = append(terms, combine(f.value, "and", d.conditionTerms(f)))
		case "or":
			terms = append(terms, combine(f.value, "or", d.conditionTerms(f)))
		case "not": // true when any term is false (TOSCA 1.3 §3.6.25.2.3)
			terms = append(terms, call(f.value, "not", combine(f.value, "and", d.conditionTerms(f))))
		default:
			terms = append(terms, combine(f.value, "and", d.assertion(f, "get_attribute", []string{"SELF"})))
		}
	}
	return terms
}
