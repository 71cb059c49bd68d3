package hot

import (
	"cmp"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/heat"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// This file writes the nodes of the Heat profile. It works from what is written, not from its value,
// so that no default is filled in and no condition is decided.

// mirroredType gives the resource type of Heat that a node type stands for, or "".
func mirroredType(t *types.Type) string {
	for a := range t.Ancestry() {
		if name := a.Decl.Meta(heat.TypeKey); !name.IsAbsent() {
			return name.Text()
		}
		if a.Unit != nil && a.Unit.Profile == heat.Profile && a.Parent != nil {
			return heat.Name(a.Name)
		}
	}
	return ""
}

func (w *writer) mirror(n *graph.Node, heatType string) {
	p := w.parts[&n.Entity]
	p.isMirror = true
	p.named[mainKey] = w.add(p, &resource{name: p.name, place: export.At(&n.Entity), kind: heatType, body: func(s *speller) value.Value {
		m := mirror{s, &n.Entity}
		body := export.Map("description", export.Some(value.String(n.Template.Decl.Description)),
			"properties", export.Some(m.settings(n.Type, n.Template.Values, false)))
		if i := n.Type.Capabilities.Index("resource"); i >= 0 {
			body = value.Map(append(entries(body), entries(m.settings(n.Type.Capabilities.Items()[i].Type, n.Template.Capabilities[i], true))...)...)
		}
		return body
	}})
}

// A mirror writes expressions in which SELF is an entity, or nothing.
type mirror struct {
	*speller
	self *graph.Entity
}

// settings writes the properties that the design gives, in its order.
func (m mirror) settings(t *types.Type, values *check.Values, ofResource bool) value.Value {
	var all []value.Entry
	position := map[string]int{}
	for i, p := range t.Properties.Items() {
		setting := values.Properties[i]
		if setting == nil || m.Graph.Design.Program.UnitOf(setting.Expr.Span()).Builtin {
			continue
		}
		entry := value.Entry{Key: p.Name}
		if position[p.Name] = setting.Expr.Span().Start; ofResource && p.Name == "condition" {
			entry.Value = m.condition(setting.Expr)
		} else {
			entry.Value = m.expr(setting.Expr, p.Schema, m.self.ID+"."+p.Name)
		}
		all = append(all, entry)
	}
	slices.SortStableFunc(all, func(a, b value.Entry) int { return cmp.Compare(position[a.Key], position[b.Key]) })
	return value.Map(all...)
}

// expr writes an expression for a place of a schema. where names a secret that stands there.
func (m mirror) expr(e *model.Expr, s *types.Schema, where string) value.Value {
	switch {
	case s.Secret():
		return m.spell(m.Hide(m.eval(e).Secret(), where))
	case e.Kind == model.Call:
		return m.function(e, where)
	case e.Kind == model.ListExpr || e.Value.Kind() == value.ListKind:
		return value.List(m.all(e.Elements(), s.Entry(), where)...)
	case e.Kind == model.Literal && e.Value.Kind() != value.MapKind:
		return e.Value
	}
	args := e.Args
	for key, item := range e.Value.Entries() {
		args = append(args, &model.Expr{Syntax: &e.Syntax.Items[len(args)], Value: value.String(key)}, &model.Expr{Syntax: &e.Syntax.Items[len(args)+1], Value: item})
	}
	var all []value.Entry
	for i := 0; i < len(args); i += 2 {
		key, inner := m.eval(args[i]), s.Entry()
		if fields := s.Fields(); fields != nil && fields.Has(key.Str()) {
			inner = fields.Get(key.Str()).Schema
		}
		if m.Known(m.at, key) {
			all = append(all, value.Entry{Key: key.Str(), Value: m.expr(args[i+1], inner, where+"."+key.Str())})
		}
	}
	return m.data(value.Map(all...))
}

func (m mirror) all(list []*model.Expr, s *types.Schema, where string) []value.Value {
	items := make([]value.Value, len(list))
	for i, e := range list {
		if items[i] = m.expr(e, s, where+"."+value.Int(int64(i)).Text()); items[i].IsAbsent() {
			items[i] = value.Null()
		}
	}
	return items
}

func (m mirror) eval(e *model.Expr) value.Value {
	switch {
	case e.Kind == model.Literal:
		return e.Value
	case m.self == nil:
		return m.Evaluate(e)
	}
	return m.self.Eval(e, &diag.Collector{}) // the resolver has reported its mistakes
}

// heatFunction gives the profile's name of the function that an expression calls, or "".
func (w *writer) heatFunction(e *model.Expr) string {
	if design := w.Graph.Design; e.Kind == model.Call && !e.Legacy {
		if f := design.Types.Function(e); f != nil && design.Program.UnitOf(f.Decl.Name.Span).Profile == heat.Profile {
			return f.Name
		}
	}
	return ""
}

// declaresHeat reports whether a function's name can only be that of the Heat profile's.
func (w *writer) declaresHeat(name string) (found bool) {
	for _, unit := range w.Graph.Design.Program.Units {
		if slices.ContainsFunc(unit.Functions(), func(f *model.Function) bool { return f.Name.Text == name }) {
			if found = unit.Profile == heat.Profile; !found {
				return false
			}
		}
	}
	return found
}

func (m mirror) function(e *model.Expr, where string) value.Value {
	switch name := m.heatFunction(e); {
	case name == "if" && len(e.Args) > 1:
		return m.call(name, value.List(append([]value.Value{m.condition(e.Args[0])}, m.all(e.Args[1:], nil, where)...)...))
	case name == heat.Untyped && len(e.Args) == 1:
		return m.expr(e.Args[0], nil, where)
	case name != "":
		written := e.Syntax.Kind == syntax.Map && e.Syntax.Items[1].Kind == syntax.Seq
		return m.heatCall(name, m.all(e.Args, nil, where), written)
	case m.conditionNamed(e) != "":
		return m.call("if", value.List(m.condition(e), value.Bool(true), value.Bool(false)))
	case e.Func == "get_attribute" && !e.Legacy && len(e.Args) > 2:
		// Its path may hold functions of Heat, which have no value here.
		whole := *e
		if whole.Args = e.Args[:2]; m.Graph.Design.Service.Nodes.Has(e.Args[0].Word()) && e.Args[1].Word() != "" && !heat.IsPathWord(e.Args[1].Word()) {
			if attribute := m.eval(&whole); attribute.Kind() == value.UnknownKind {
				if v := m.within(m.spell(attribute), m.all(e.Args[2:], nil, where)...); !v.IsAbsent() {
					return v
				}
			}
		}
	}
	return m.spell(m.Hide(m.eval(e), where))
}

// heatCall writes a call of the profile's function, whose arguments are in HOT already. They may have been written as a list.
func (s *speller) heatCall(name string, args []value.Value, listed bool) value.Value {
	list := value.List(args...)
	inner, id := heat.CallIn(s.date, list.At(0))
	if n := s.Graph.Node(list.At(0).Str()); n != nil && (name == "get_resource" || name == "Ref") && s.parts[&n.Entity] != nil && s.parts[&n.Entity].isMirror {
		s.reads = append(s.reads, s.parts[&n.Entity].named[mainKey])
	}
	switch {
	case name == heat.Untyped && len(args) <= 1:
		return list.At(0)
	case name == heat.Entry && len(args) == 2 && args[0].Kind() == value.StringKind:
		return s.data(export.Map(args[0].Str(), args[1]))
	case heat.Since(heat.Name(name)) == "":
		s.Fail(s.at, "$%s cannot stand here, or has the wrong arguments", name)
	case name == "get_attr" && inner == "get_resource":
		return s.call(name, value.List(append([]value.Value{id}, args[1:]...)...))
	case name == "get_param" && inner == name && len(args) > 1:
		return s.within(args[0], args[1:]...)
	case len(args) == 1 && (!listed || slices.Contains(takeOne, name)):
		list = args[0]
	case len(args) == 0 && !listed:
		list = value.Null()
	}
	return s.call(heat.Name(name), list)
}

var takeOne = []string{"get_file", "str_replace", "str_replace_strict", "str_replace_vstrict", "make_url", "repeat", "yaql", "resource_facade"}
