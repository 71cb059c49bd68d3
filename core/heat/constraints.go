package heat

import (
	"regexp"

	"libretto/core/diag"
	"libretto/core/syntax"
	"libretto/core/value"
)

// constraints gives a parameter's validation clause, and notes of what that cannot say. There is a
// note for each constraint: it is whole if it has no clause, and otherwise has null for its rule.
func (im *importer) constraints(list *syntax.Node, p *parameter) (validation, notes value.Value) {
	if list != nil && list.Kind != syntax.Seq && list.Kind != syntax.Null {
		im.diags.Add(diag.WrongShape, list.Span, "constraints must be a list, not %s", list.Kind)
	}
	var clauses, noted []value.Value
	needed := false
	for n := range list.Elements() {
		im.allow(n, "a constraint", "description", "range", "length", "modulo", "allowed_values", "allowed_pattern", "custom_constraint")
		note := value.FromSyntax(n)
		kind, rule := Only(note.With("description", value.Value{}))
		clause := clauseOf(kind, rule, p.kind)
		if needed = needed || clause.IsAbsent() || note.Len() > 1; !clause.IsAbsent() {
			clauses, note = append(clauses, clause), note.With(kind, value.Null())
		}
		noted = append(noted, note)
	}
	if needed {
		notes = value.List(noted...)
	}
	if len(clauses) == 2 && !clauses[0].Get("$greater_or_equal").IsAbsent() && !clauses[1].Get("$less_or_equal").IsAbsent() {
		clauses[1] = call("and", clauses[1], value.Bool(true)) // or else the two would come back as one
	}
	return all(clauses), notes
}

func all(clauses []value.Value) value.Value {
	if len(clauses) > 1 {
		return call("and", clauses...)
	}
	return value.List(clauses...).At(0)
}

// clauseOf gives the clause that says just what a constraint does, or nothing.
func clauseOf(kind string, rule value.Value, of value.Kind) value.Value {
	subject, isNumber := value.String("$value"), of == value.IntKind || of == value.FloatKind
	switch step, offset := rule.Get("step"), rule.Get("offset"); {
	case kind == "range" && isNumber:
		return between(subject, rule)
	case kind == "length" && (of == value.StringKind || of == value.ListKind):
		return between(call("length", subject), rule)
	case kind == "modulo" && of == value.IntKind && rule.Len() == 2 && step.Int() != 0 && offset.Kind() == value.IntKind:
		return call("equal", call("remainder", call("difference", subject, offset), step), value.Int(0))
	case kind == "allowed_values" && rule.Kind() == value.ListKind && of == value.ListKind:
		return call("has_all_entries", literal(converted(rule, of)), subject)
	case kind == "allowed_values" && rule.Kind() == value.ListKind && of != value.UnknownKind:
		return call("valid_values", subject, literal(each(rule, func(item value.Value) value.Value { return converted(item, of) })))
	case kind == "allowed_pattern" && of == value.StringKind && rule.Kind() == value.StringKind && IsPattern(rule.Str()):
		return call("matches", subject, value.String("^(?:"+rule.Str()+")$"))
	}
	return value.Value{}
}

// IsPattern reports whether Go can read a pattern. Python's can say more.
func IsPattern(pattern string) bool {
	_, err := regexp.Compile(pattern)
	return err == nil
}

func between(subject, bounds value.Value) value.Value {
	var clauses []value.Value
	for _, side := range [][2]string{{"min", "greater_or_equal"}, {"max", "less_or_equal"}} {
		if bound := bounds.Get(side[0]); bound.IsNumber() {
			clauses = append(clauses, call(side[1], subject, bound))
		}
	}
	if len(clauses) != bounds.Len() {
		return value.Value{}
	}
	return all(clauses)
}
