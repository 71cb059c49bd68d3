package assist

import (
	"slices"
	"strings"

	"libretto/core/dialect"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// This file lists the mentions in values and in the calls of functions.

func (x *indexer) assignments(kind Kind, all []model.Assignment, table *types.Table[*types.Property]) {
	for _, a := range all {
		x.use(a.Name, values(kind, table))
		x.value(a.Value, schemaOf(table, a.Name.Text))
	}
}

func schemaOf(table *types.Table[*types.Property], name string) *types.Schema {
	if p := table.Get(name); p != nil {
		return p.Schema
	}
	return nil
}

// value notes an expression, which may be nil, as may its schema.
func (x *indexer) value(e *model.Expr, schema *types.Schema) {
	if e == nil {
		return
	}
	switch e.Kind {
	case model.Literal:
		x.literal(e.Syntax, schema)
	case model.ListExpr:
		for _, item := range e.Args {
			x.value(item, schema.Entry())
		}
	case model.MapExpr:
		for i := 0; i < len(e.Args); i += 2 {
			if e.Args[i].Kind == model.Call {
				x.call(e.Args[i])
			}
			x.value(e.Args[i+1], x.key(e.Args[i].Syntax, schema))
		}
	case model.Call:
		x.call(e)
	}
}

func (x *indexer) literal(n *syntax.Node, schema *types.Schema) {
	for item := range n.Elements() {
		x.literal(item, schema.Entry())
	}
	for key, item := range n.Entries() {
		x.literal(item, x.key(key, schema))
		if n.Len() == 1 && key.Text == cursor {
			x.use(nameOf(key), x.functions(key.Span))
		}
	}
	if n.Text == cursor && schema != nil {
		x.use(nameOf(n), x.choices(schema, n.Span))
	}
}

// key notes a key of a map, and gives the schema of its value.
func (x *indexer) key(key *syntax.Node, schema *types.Schema) *types.Schema {
	fields := schema.Fields()
	if fields == nil {
		return schema.Entry()
	}
	x.use(nameOf(key), values(Property, fields))
	return schemaOf(fields, key.Text)
}

// choices holds whole values that fit a schema: those that it lists, and the inputs of its type.
func (x *indexer) choices(schema *types.Schema, at source.Span) scope {
	var all []*Symbol
	choices := eval.LimitsOf(schema).Choices
	if choices == nil && schema.ValueKind() == value.BoolKind {
		choices = []value.Value{value.Bool(true), value.Bool(false)}
	}
	for _, choice := range choices {
		text := choice.Text()
		if choice.Kind() == value.StringKind {
			text = spelled(text, "")
		}
		all = append(all, &Symbol{Kind: Value, Name: text})
	}
	if units := schema.Units(); units != nil {
		for _, unit := range units.Names {
			all = append(all, &Symbol{Kind: unitKind, Name: unit})
		}
	}
	for _, input := range x.current.Inputs.Items() {
		if inService(x.current.Decl, at) && eval.Assignable(input.Schema.Unknown(), schema) && !input.Decl.Syntax.Span.Contains(at) {
			s := valueSymbol(Input, input)
			s.Name = "{ " + x.dollar(at) + "get_input: " + spelled(input.Name, "") + " }"
			all = append(all, s)
		}
	}
	return listScope(all...)
}

// unitKind is that of a unit, which follows a number and is no value by itself.
const unitKind Kind = "unit"

func inService(s *model.Service, at source.Span) bool {
	return s.Syntax != nil && s.Syntax.Span.Contains(at)
}

func (x *indexer) dollar(at source.Span) string {
	if x.design.Program.UnitOf(at).File.Dialect.Dollars {
		return "$"
	}
	return ""
}

// functions holds the names of functions as the file around a span spells them.
func (x *indexer) functions(at source.Span) scope {
	custom, dollar := x.declarations(model.FunctionKind, at), x.dollar(at)
	return scope{
		find: func(spelling string) *Symbol {
			name, _, _ := strings.Cut(strings.TrimPrefix(spelling, "$"), "$")
			if s := custom.find(name); s != nil {
				return s
			}
			return standardFunction(name)
		},
		names: func(yield func(string) bool) {
			all := slices.Collect(dialect.LegacyFunctions())
			if dollar != "" {
				all = slices.AppendSeq(slices.DeleteFunc(eval.StandardFunctions(), eval.IsOnlyLegacy), custom.names)
			}
			for _, name := range all {
				if !yield(dollar + name) {
					return
				}
			}
		},
	}
}

func (x *indexer) call(e *model.Expr) {
	if span := e.NameSpan(); e.Spelled != "" && strings.Trim(span.Text(), `"'`) == e.Spelled {
		x.use(model.Name{Text: e.Spelled, Span: span}, x.functions(span))
	}
	x.pathStart(e)
	for _, arg := range e.Args {
		x.value(arg, nil)
	}
}

// pathStart notes the first argument of a function that reads the service.
func (x *indexer) pathStart(call *model.Expr) {
	if len(call.Args) == 0 {
		return
	}
	s, first := x.current, call.Args[0]
	switch call.Func {
	case "get_input":
		var scopes []scope
		for _, w := range s.Workflows.Items() {
			if w.Decl.Syntax.Span.Contains(call.Span()) {
				scopes = append(scopes, values(Input, &w.Inputs))
			}
		}
		x.word(first, append(scopes, values(Input, &s.Inputs))...)
	case "get_nodes_of_type":
		x.word(first, x.declarations(model.NodeKind, first.Span()))
	case "get_property", "get_attribute", "get_artifact", "get_operation_output", "available_allocation":
		x.word(first, pathStarts(call.Legacy), x.nodes(), templates(Relationship, &s.Relationships), templates(Group, &s.Groups), templates(Policy, &s.Policies))
	}
}

// pathMembers notes the further words of paths, which the evaluator has followed.
func (x *indexer) pathMembers() {
	seen := map[eval.Lookup]bool{}
	for _, l := range x.lookups {
		if x.only != nil && !x.only.Syntax.Span.Contains(l.Word.Span()) || seen[l] {
			continue
		}
		seen[l] = true
		var scopes []scope
		for _, member := range []struct {
			wanted bool
			of     func(*types.Type) scope
		}{{l.Attributes, attributes}, {l.Properties, properties}, {l.Capabilities, capabilities}, {l.Requirements, requirements}} {
			if member.wanted {
				scopes = append(scopes, member.of(l.In))
			}
		}
		if l.Properties && x.dollar(l.Word.Span()) != "" {
			scopes = append(scopes, pathSteps(l.In.Kind))
		}
		x.word(l.Word, scopes...)
	}
}
