package hot

import (
	"slices"
	"strings"

	"libretto/core/export"
	"libretto/core/heat"
	"libretto/core/model"
	"libretto/core/value"
)

// constraints writes the validation of an input. If HOT cannot say it, the input is fixed at its value.
func (w *writer) constraints(v *export.Variable) value.Value {
	var derived []value.Value
	for _, rule := range v.Schema.Rules() {
		found, all := constraintsOf(rule, v.Kind())
		if derived = append(derived, found...); all {
			continue
		}
		if at := export.Named("input", v.Input.Decl.Name); v.Default.IsAbsent() {
			w.Fail(at, "no constraint of HOT says what its validation clause does, and it has no value that could take its place")
		} else {
			w.Cannot(at, later(v.Kind(), v))
		}
	}
	var merged []value.Value
	for _, note := range v.Input.Meta(heat.ConstraintsKey).Items() {
		kind, rule := heat.Only(note.With("description", value.Value{}))
		i := slices.IndexFunc(derived, func(c value.Value) bool { return !c.Get(kind).IsAbsent() })
		if rule.Kind() != value.NullKind {
			merged = append(merged, note)
		} else if i >= 0 {
			merged, derived = append(merged, note.With(kind, derived[i].Get(kind))), slices.Delete(derived, i, i+1)
		}
	}
	return value.List(append(merged, derived...)...)
}

// constraintsOf reports whether it has found one for each part of a clause.
func constraintsOf(e *model.Expr, kind value.Kind) (found []value.Value, all bool) {
	if e.Kind == model.Literal {
		return nil, e.Value.Bool()
	}
	if e.Func != "and" {
		c := constraintOf(e, kind)
		return []value.Value{c}, !c.IsAbsent()
	}
	for _, arg := range e.Args {
		some, all := constraintsOf(arg, kind)
		if found = append(found, some...); !all {
			return nil, false
		}
	}
	if len(e.Args) == 2 && len(found) == 2 && e.Args[0].Func != "and" && e.Args[1].Func != "and" {
		name, low := heat.Only(found[0])
		if high := found[1].Get(name); low.Len() == 1 && high.Len() == 1 && low.Get("min").IsNumber() && high.Get("max").IsNumber() {
			found = []value.Value{export.Map(name, low.With("max", high.Get("max")))}
		}
	}
	return found, true
}

func isSubject(e *model.Expr) bool { return e.Func == "value" && len(e.Args) == 0 }

func constraintOf(e *model.Expr, kind value.Kind) value.Value {
	if len(e.Args) != 2 {
		return value.Value{}
	}
	subject, given := e.Args[0], e.Args[1].Value
	isNumber := kind == value.IntKind || kind == value.FloatKind
	isPlain := isSubject(subject) && (isNumber || kind == value.StringKind || kind == value.BoolKind || kind == value.UnknownKind)
	switch {
	case e.Func == "has_all_entries" && isSubject(e.Args[1]) && subject.Value.Kind() == value.ListKind:
		return export.Map("allowed_values", subject.Value)
	case e.Args[1].Kind != model.Literal:
	case subject.Func == "length" && isSubject(subject.Args[0]):
		return export.Some(export.Map("length", bounds(e.Func, given, true)))
	case subject.Func == "remainder" && e.Func == "equal" && given.Kind() == value.IntKind && given.Int() == 0:
		return modulo(subject.Args[0], subject.Args[1].Value)
	case !isPlain:
	case e.Func == "valid_values":
		return export.Map("allowed_values", given)
	case e.Func == "equal":
		return export.Map("allowed_values", value.List(given))
	case e.Func == "matches":
		return export.Map("allowed_pattern", wholly(given.Str()))
	case isNumber:
		return export.Some(export.Map("range", bounds(e.Func, given, kind == value.IntKind)))
	}
	return value.Value{}
}

// bounds gives min and max, which HOT includes, or nothing.
func bounds(function string, given value.Value, whole bool) value.Value {
	whole = whole && given.Kind() == value.IntKind
	switch {
	case function == "in_range" && given.At(0).IsNumber() && given.At(1).IsNumber():
		return export.Map("min", given.At(0), "max", given.At(1))
	case function == "in_range" && given.At(0).IsNumber():
		return export.Map("min", given.At(0))
	case !given.IsNumber():
	case function == "equal":
		return export.Map("min", given, "max", given)
	case function == "greater_or_equal":
		return export.Map("min", given)
	case function == "less_or_equal":
		return export.Map("max", given)
	case function == "greater_than" && whole:
		return export.Map("min", value.Int(given.Int()+1))
	case function == "less_than" && whole:
		return export.Map("max", value.Int(given.Int()-1))
	}
	return value.Value{}
}

func modulo(dividend *model.Expr, step value.Value) value.Value {
	offset := value.Int(0)
	if dividend.Func == "difference" {
		dividend, offset = dividend.Args[0], dividend.Args[1].Value
	}
	if !isSubject(dividend) || step.Kind() != value.IntKind || offset.Kind() != value.IntKind {
		return value.Value{}
	}
	return export.Map("modulo", export.Map("step", step, "offset", offset))
}

// wholly gives a pattern that matches all of a text where the given one matches some of it.
func wholly(pattern string) string {
	inner, opened := strings.CutPrefix(pattern, "^(?:")
	if inner, closed := strings.CutSuffix(inner, ")$"); opened && closed && heat.IsPattern(inner) {
		return inner
	}
	if strings.HasPrefix(pattern, "^") && strings.HasSuffix(pattern, "$") && !strings.HasSuffix(pattern, `\$`) && !strings.Contains(pattern, "|") {
		return pattern
	}
	return `[\s\S]*?(?:` + pattern + `)[\s\S]*`
}
