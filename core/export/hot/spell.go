package hot

import (
	"slices"
	"unicode/utf8"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/heat"
	"libretto/core/value"
)

// A speller writes the values of one resource, output or condition in HOT.
type speller struct {
	*writer
	at    export.Place
	reads []*resource
}

func (w *writer) speller(at export.Place) *speller { return &speller{writer: w, at: at} }

// These are the sources of the unknown values that mappings and operations make.
type (
	// A reference reads the id of a resource, or with a path its attribute.
	reference struct {
		entity   *graph.Entity
		key      string    // in the entity's mapping
		resource *resource // in place of those two
		path     []value.Value
	}
	// A hotCall calls a function of Heat.
	hotCall struct {
		function string
		args     value.Value
	}
)

func later(kind value.Kind, source any) value.Value {
	return value.Unknown(kind).As(&value.Term{Source: source})
}

func (s *speller) call(function string, args value.Value) value.Value {
	if first := heat.Since(function); first > s.date {
		s.Fail(s.at, "%s needs version %s of HOT, but the design's metadata has %s: %s", function, first, heat.VersionKey, s.version)
	}
	return export.Map(function, args)
}

// data refuses a map that Heat would run.
func (s *speller) data(v value.Value) value.Value {
	if function, _ := heat.CallIn(s.date, v); function != "" {
		s.Fail(s.at, "it has a map of just the key %q, which Heat would take for a function", function)
	}
	return v
}

func (s *speller) spell(v value.Value) value.Value {
	switch v.Kind() {
	case value.UnknownKind:
		if !s.WithinLimit(s.at, v) {
			return value.Null()
		}
		return s.later(v)
	case value.MapKind, value.ListKind:
		if v.Len() > 1 && !v.Get("get_file").IsAbsent() || heat.IsNested(v.Get("type").Str()) && !s.imported {
			s.Fail(s.at, "it has a map whose get_file or type Heat's client would take for a file to send")
		}
		return s.data(export.Each(v, func(_ string, item value.Value) value.Value { return s.spell(item) }))
	}
	return v
}

func (s *speller) later(v value.Value) value.Value {
	switch from := export.SourceOf(v).(type) {
	case *export.Variable:
		s.read[from.Name] = true
		return s.call("get_param", value.String(from.Name))
	case question:
		return s.call("get_param", value.String(s.ask(from)))
	case reference:
		return s.reference(from)
	case hotCall:
		return s.call(from.function, s.spell(from.args))
	case export.Attribute:
		if known := s.attribute(from); !known.IsAbsent() {
			return s.spell(known)
		}
	case nil:
		if spelt := s.term(v.Term()); !spelt.IsAbsent() {
			return spelt
		}
	}
	s.Cannot(s.at, v)
	return value.Null()
}

func (s *speller) reference(to reference) value.Value {
	r := to.resource
	if p := s.parts[to.entity]; p != nil {
		if id := p.mapping.Get("id"); !id.IsAbsent() && to.key == mainKey && to.path == nil && p.named[mainKey] == nil {
			p.mapping = p.mapping.With("id", value.Value{}) // so that an id which is its own does not go round
			defer func() { p.mapping = p.mapping.With("id", id) }()
			return s.spell(id)
		}
		r = p.named[to.key]
	}
	if r == nil {
		s.Fail(s.at, "it reads resource %q of %q, and there is none", to.key, to.entity.ID)
		return value.Null()
	}
	if s.reads = append(s.reads, r); to.path == nil {
		return s.call("get_resource", value.String(r.name))
	}
	return s.call("get_attr", s.spell(value.List(append([]value.Value{value.String(r.name)}, to.path...)...)))
}

// attribute gives what stands for an attribute that no mapping lists: one of Heat's own, or the output of an operation.
func (s *speller) attribute(a export.Attribute) value.Value {
	p := s.parts[a.Entity]
	switch {
	case p == nil:
		return value.Value{}
	case !p.isMirror || !p.outputs[a.Name].IsAbsent():
		return p.outputs[a.Name]
	case a.Name == heat.ID:
		return later(value.StringKind, reference{entity: a.Entity, key: mainKey})
	}
	name := value.String(a.Name)
	if declared := a.Entity.Type.Attribute(a.Name); declared != nil && !declared.Meta(heat.NameKey).IsAbsent() {
		name = declared.Meta(heat.NameKey)
	}
	return later(value.UnknownKind, reference{entity: a.Entity, key: mainKey, path: []value.Value{name}})
}

// term writes a function of TOSCA, or gives nothing if HOT has none like it.
func (s *speller) term(t *value.Term) value.Value {
	if t == nil {
		return value.Value{}
	}
	args := value.List(t.Args...)
	first, second := args.At(0), args.At(1)
	switch {
	case t.Func == value.Part:
		return s.within(s.spell(first), s.spell(second))
	case t.Func == "concat" && slices.ContainsFunc(t.Args, func(v value.Value) bool { return v.Expected() == value.ListKind }):
		return s.call("list_concat", s.spell(args))
	case t.Func == "concat":
		return s.call("list_join", value.List(value.String(""), s.texts(args)))
	case t.Func == "join" && second.IsAbsent():
		return s.call("list_join", value.List(value.String(""), s.texts(first)))
	case t.Func == "join":
		return s.call("list_join", value.List(s.spell(second), s.texts(first)))
	case t.Func == "token" && utf8.RuneCountInString(second.Str()) == 1:
		return s.call("str_split", value.List(second, s.spell(first), s.spell(args.At(2))))
	case t.Func == "union":
		return s.call("list_concat_unique", s.spell(args))
	case t.Func == "to_string":
		return s.spell(s.text(first))
	case s.declaresHeat(t.Func):
		return s.heatCall(t.Func, s.spell(args).Items(), true)
	}
	return value.Value{}
}

// within extends the path of a get_param or get_attr. It gives nothing for any other value.
func (s *speller) within(whole value.Value, steps ...value.Value) value.Value {
	function, path := heat.CallIn(s.date, whole)
	if function != "get_param" && function != "get_attr" {
		return value.Value{}
	}
	if path.Kind() != value.ListKind {
		path = value.List(path)
	}
	return s.call(function, value.List(slices.Concat(path.Items(), steps)...))
}

func (s *speller) texts(list value.Value) value.Value {
	if list.Kind() == value.ListKind {
		list = export.Each(list, func(_ string, item value.Value) value.Value { return s.text(item) })
	}
	return s.spell(list)
}

// text gives a primitive as the string that TOSCA makes of it. Heat joins no numbers, and spells true as True.
func (s *speller) text(v value.Value) value.Value {
	_, isVariable := export.SourceOf(v).(*export.Variable)
	switch kind := v.Expected(); {
	case kind == value.ListKind || kind == value.MapKind || v.IsAbsent():
		return v
	case v.Kind() == value.FloatKind && v.Str() != "":
		return value.String(v.Str())
	case v.IsKnown():
		return value.String(v.Text())
	case kind == value.BoolKind && isVariable:
		return later(value.StringKind, hotCall{"if", value.List(v, value.String("true"), value.String("false"))})
	case kind == value.BoolKind:
		s.Cannot(s.at, v)
	case kind == value.IntKind || kind == value.FloatKind || kind == value.UnknownKind:
		return later(value.StringKind, hotCall{"str_replace", export.Map("template", "VALUE", "params", export.Map("VALUE", v))})
	}
	return v
}
