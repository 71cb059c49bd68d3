package hot

import (
	"libretto/core/export"
	"libretto/core/heat"
	"libretto/core/model"
	"libretto/core/value"
)

// writeConditions writes the inputs that the metadata marks as conditions.
func (w *writer) writeConditions() value.Value {
	inputs := w.Graph.Design.Service.Inputs.Items()
	for _, p := range inputs {
		if name := p.Meta(heat.ConditionKey); !name.IsAbsent() && p.Value != nil {
			w.conditions[p.Name] = name.Text()
		}
	}
	var all []value.Entry
	taken := map[string]bool{}
	for _, p := range inputs {
		name, at := w.conditions[p.Name], export.Named("input", p.Decl.Name)
		if taken[name] {
			w.Fail(at, "another input is the condition %q too", name)
		} else if name != "" {
			all, taken[name] = append(all, value.Entry{Key: name, Value: mirror{speller: w.speller(at)}.condition(p.Value)}), true
		}
	}
	return value.Map(all...)
}

// conditionNamed gives the name of the condition that an expression reads, or "".
func (m mirror) conditionNamed(e *model.Expr) string {
	if e.Func != "get_input" || len(e.Args) != 1 || m.self != nil && m.self.Owner().Parent != nil {
		return ""
	}
	return m.conditions[e.Args[0].Word()]
}

func (m mirror) condition(e *model.Expr) value.Value {
	var operands []value.Value
	switch function := heat.Logic[e.Func]; {
	case m.conditionNamed(e) != "":
		return value.String(m.conditionNamed(e))
	case function == "equals":
		reads := len(m.reads)
		if operands = m.all(e.Args, nil, m.at.Name); len(m.reads) > reads {
			m.Fail(m.at, "its condition reads a resource, and those of Heat can read only parameters")
		}
		return export.Map(function, value.List(operands...))
	case function != "":
		for _, arg := range e.Args {
			operands = append(operands, m.condition(arg))
		}
		if function == "not" {
			return export.Map(function, operands[0])
		} else if len(operands) == 1 {
			return operands[0]
		}
		return export.Map(function, value.List(operands...))
	}
	return m.expr(e, nil, m.at.Name)
}

func (w *writer) writeOutputs() value.Value {
	var all []value.Entry
	for _, output := range w.Outputs() {
		m, e := mirror{speller: w.speller(output.Place)}, output.Given()
		var v, condition value.Value
		switch {
		case e != nil && w.heatFunction(e) == heat.OnlyIf && len(e.Args) == 2:
			condition, v = m.condition(e.Args[0]), m.expr(e.Args[1], output.Schema, output.Name)
		case e != nil && w.imported:
			v = m.expr(e, output.Schema, output.Name)
		default:
			v = m.spell(output.Value)
		}
		if output.Value.HasSecret() && !w.imported {
			w.Fail(output.Place, "it is secret, and Heat shows every output")
		}
		if v.IsAbsent() {
			v = value.Null()
		}
		all = append(all, value.Entry{Key: output.Name,
			Value: m.need(export.Map("description", export.Some(value.String(output.Description)), "value", v, "condition", condition))})
	}
	return value.Map(all...)
}
