package tosca

import (
	"strings"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/value"
)

// escape keeps a text from being read as a function.
func escape(s string) string {
	if strings.HasPrefix(s, "$") {
		return "$" + s
	}
	return s
}

func call(function string, args ...value.Value) value.Value {
	if len(args) == 1 && args[0].Kind() == value.StringKind {
		return export.Map("$"+function, args[0])
	}
	return export.Map("$"+function, value.List(args...))
}

// value gives what to write for a value. It has no unknown part, as those have become calls.
func (w *writer) value(at export.Place, v value.Value) value.Value { return w.spell(at, v, nil) }

// clause gives the validation clause of an input.
func (w *writer) clause(v *export.Variable, conditions []value.Value) value.Value {
	if len(conditions) == 1 {
		return w.spell(v.Place(), conditions[0], v)
	}
	return w.spell(v.Place(), value.Unknown(nil).From("and", conditions...), v)
}

// spell writes one variable, which may be nil, as $value.
func (w *writer) spell(at export.Place, v value.Value, subject *export.Variable) value.Value {
	switch v.Kind() {
	case value.StringKind:
		return value.String(escape(v.Str()))
	case value.ScalarKind:
		return value.String(respelt(v))
	case value.ListKind:
		return export.Each(v, func(_ string, item value.Value) value.Value { return w.spell(at, item, subject) })
	case value.MapKind:
		var entries []value.Entry
		for key, item := range v.Entries() {
			entries = append(entries, value.Entry{Key: escape(key), Value: w.spell(at, item, subject)})
		}
		return value.Map(entries...)
	case value.UnknownKind:
		if w.WithinLimit(at, v) {
			return w.later(at, v, subject)
		}
		return value.Null()
	}
	return v
}

// respelt gives a scalar with its unit in the letter case of its type, which TOSCA 1.x does not ask for.
func respelt(v value.Value) string {
	number, unit := value.SplitScalar(v.Text())
	multiplier, _ := v.Units().Multiplier(unit)
	for i, name := range v.Units().Names {
		if strings.EqualFold(name, unit) && v.Units().Multipliers[i] == multiplier {
			return number + " " + name
		}
	}
	return v.Text()
}

func (w *writer) later(at export.Place, v value.Value, subject *export.Variable) value.Value {
	switch from := export.SourceOf(v).(type) {
	case *export.Variable:
		if from == subject {
			return value.String("$value")
		}
		return call("get_input", value.String(escape(from.Name)))
	case export.Attribute:
		return call("get_attribute", append(w.path(from.Entity), value.String(w.attributeName(from.Entity, from.Name)))...)
	}
	term := v.Term()
	if term == nil {
		w.Cannot(at, v)
		return value.Null()
	}
	args := w.spell(at, value.List(term.Args...), subject).Items()
	if term.Func != value.Part {
		w.types.addFunction(at, term.Func)
		return export.Map("$"+term.Func, value.List(args...))
	}
	if args[0].Str() == "$value" {
		return call("value", args[1])
	}
	for function, path := range args[0].Entries() { // TOSCA takes a part by lengthening the path
		if function == "$get_input" || function == "$get_attribute" || function == "$value" {
			if path.Kind() != value.ListKind {
				path = value.List(path)
			}
			return export.Map(function, value.List(append(append([]value.Value{}, path.Items()...), args[1])...))
		}
	}
	w.Cannot(at, v)
	return value.Null()
}

// attributeName makes an attribute of an output that TOSCA 1.x reads with get_operation_output.
func (w *writer) attributeName(e *graph.Entity, name string) string {
	if e.Type.Attribute(name) != nil {
		return name
	}
	return w.types.addAttribute(e.Type, name)
}

// path gives the start of a path to an entity, whose node is then exported too.
func (w *writer) path(e *graph.Entity) []value.Value {
	if e.Owner() != nil {
		w.choose(e.Owner())
	}
	return export.PathTo(e)
}

// expr writes an expression that is evaluated only later, as in a filter or a workflow, with the service's inputs put in.
func (w *writer) expr(e *model.Expr, hidden ...*model.Property) value.Value {
	if e == nil {
		return value.Value{}
	}
	at := export.Place{Name: "an expression", Span: e.Span()}
	if e.Kind == model.Literal {
		return w.value(at, e.Value)
	}
	if e.Func == "get_input" && !declares(hidden, e.Args[0].Word()) {
		return w.value(at, w.Hide(w.Evaluate(e), e.Args[0].Word()))
	}
	args := make([]value.Value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = w.expr(arg, hidden...)
	}
	switch e.Kind {
	case model.ListExpr:
		return value.List(args...)
	case model.MapExpr:
		entries := value.Map()
		for i := 0; i < len(args); i += 2 {
			if args[i].Kind() != value.StringKind {
				w.Fail(at, "it computes a key")
			}
			entries = entries.With(args[i].Str(), args[i+1])
		}
		return entries
	}
	w.types.addFunction(at, e.Func)
	return export.Map("$"+e.Func, value.List(args...))
}

func declares(parameters []*model.Property, name string) bool {
	for _, p := range parameters {
		if p.Name.Text == name {
			return true
		}
	}
	return false
}
