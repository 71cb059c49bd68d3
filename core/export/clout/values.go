package clout

import (
	"libretto/core/export"
	"libretto/core/model"
	"libretto/core/value"
)

func (w *writer) each(at export.Place, values value.Value) value.Value {
	return export.Each(values, func(_ string, v value.Value) value.Value { return w.value(at, v) })
}

func call(function string, args []value.Value) value.Value {
	return export.Map("$functionCall", export.Map("name", "tosca.function."+function, "arguments", value.List(args...)))
}

func primitives(words ...string) (all []value.Value) {
	for _, word := range words {
		all = append(all, export.Map("$primitive", word))
	}
	return all
}

func (w *writer) value(at export.Place, v value.Value) value.Value {
	switch v.Kind() {
	case value.AbsentKind:
		return export.Map("$primitive", value.Null())
	case value.ListKind:
		return export.Map("$list", w.each(at, v))
	case value.MapKind:
		var entries []value.Value
		for key, item := range v.Entries() {
			entries = append(entries, w.value(at, item).With("$key", export.Map("$primitive", key)))
		}
		return export.Map("$map", value.List(entries...))
	case value.ScalarKind:
		return export.Map("$primitive", export.Map("$string", v.Text(), "$number", value.Float(v.Float())))
	case value.UnknownKind:
		return w.later(at, v)
	}
	return export.Map("$primitive", v)
}

func (w *writer) later(at export.Place, v value.Value) value.Value {
	switch from := export.SourceOf(v).(type) {
	case *export.Variable:
		return call("get_input", primitives(from.Name))
	case export.Attribute:
		return call("get_attribute", w.each(at, value.List(append(export.PathTo(from.Entity), value.String(from.Name))...)).Items())
	}
	term := v.Term()
	if !w.WithinLimit(at, v) {
		return value.Null()
	}
	if term != nil && term.Func != value.Part {
		return call(term.Func, w.each(at, value.List(term.Args...)).Items())
	}
	if term != nil { // a part is taken by lengthening the path
		whole := w.value(at, term.Args[0]).Get("$functionCall")
		if name := whole.Get("name").Str(); name == "tosca.function.get_input" || name == "tosca.function.get_attribute" {
			args := append(append([]value.Value{}, whole.Get("arguments").Items()...), w.value(at, term.Args[1]))
			return export.Map("$functionCall", whole.With("arguments", value.List(args...)))
		}
	}
	w.Cannot(at, v)
	return value.Null()
}

// expr writes an expression that is evaluated only later, as in a workflow.
func (w *writer) expr(at export.Place, e *model.Expr) value.Value {
	if e == nil {
		return value.Value{}
	}
	args := make([]value.Value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = w.expr(at, arg)
	}
	switch e.Kind {
	case model.Literal:
		return w.value(at, e.Value)
	case model.ListExpr:
		return export.Map("$list", value.List(args...))
	case model.MapExpr:
		var entries []value.Value
		for i := 0; i < len(args); i += 2 {
			entries = append(entries, args[i+1].With("$key", args[i]))
		}
		return export.Map("$map", value.List(entries...))
	}
	return call(e.Func, args)
}
