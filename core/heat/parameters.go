package heat

import (
	"encoding/json"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// A parameter is one of the template's, or of a nested one.
type parameter struct {
	kind     value.Kind  // UnknownKind for json
	fallback value.Value // its default, as Heat converts it
}

var parameterKinds = map[string]value.Kind{"string": value.StringKind, "number": value.IntKind, "boolean": value.BoolKind,
	"comma_delimited_list": value.ListKind, "json": value.UnknownKind}

var typeNames = map[value.Kind]string{value.StringKind: "string", value.IntKind: "integer", value.FloatKind: "float", value.BoolKind: "boolean",
	value.ListKind: "list", value.MapKind: "map"}

// newParameter takes a number for an integer unless its default or constraints have a fraction.
func newParameter(declared value.Value) *parameter {
	p := &parameter{kind: parameterKinds[declared.Get("type").Str()]}
	if p.kind == value.AbsentKind {
		p.kind = value.UnknownKind
	}
	if given := declared.Get("default"); given.Kind() > value.NullKind {
		p.fallback = converted(given, p.kind)
	}
	if needsEntry(p.fallback) { // a default that is computed would be no default of a parameter, and Heat reads JSON too
		p.fallback = value.String(p.fallback.Text())
	}
	if p.kind == value.IntKind && (hasFloat(p.fallback) || hasFloat(declared.Get("constraints"))) {
		p.kind = value.FloatKind
	}
	return p
}

func hasFloat(v value.Value) bool {
	return v.Kind() == value.FloatKind || slices.ContainsFunc(v.Items(), hasFloat)
}

// converted gives a parameter's value as Heat converts it, or as it is if Heat cannot.
func converted(v value.Value, kind value.Kind) value.Value {
	isText := v.Kind() == value.StringKind
	switch number := value.FromPlain(strings.TrimSpace(v.Str())); {
	case kind == value.StringKind && v.Kind() == value.BoolKind:
		return value.String(map[bool]string{true: "True", false: "False"}[v.Bool()])
	case kind == value.StringKind && v.IsNumber():
		return value.String(v.Text())
	case (kind == value.IntKind || kind == value.FloatKind) && isText && number.IsNumber():
		return number
	case kind == value.BoolKind && slices.Contains([]string{"1", "t", "true", "on", "y", "yes"}, strings.ToLower(v.Text())):
		return value.Bool(true)
	case kind == value.BoolKind && slices.Contains([]string{"0", "f", "false", "off", "n", "no"}, strings.ToLower(v.Text())):
		return value.Bool(false)
	case kind == value.ListKind && isText:
		var items []value.Value
		for item := range strings.SplitSeq(v.Str(), ",") {
			if v.Str() != "" {
				items = append(items, value.String(item))
			}
		}
		return value.List(items...)
	case kind == value.ListKind && v.Kind() == value.ListKind:
		return each(v, func(item value.Value) value.Value { return converted(item, value.StringKind) })
	case kind == value.UnknownKind && isText && json.Valid([]byte(v.Str())):
		if parsed, _ := value.FromJSON([]byte(v.Str())); parsed.Kind() == value.ListKind || parsed.Kind() == value.MapKind {
			return parsed
		}
	}
	return v
}

func each(list value.Value, change func(value.Value) value.Value) value.Value {
	items := make([]value.Value, list.Len())
	for i, item := range list.Items() {
		items[i] = change(item)
	}
	return value.List(items...)
}

// unknown stands for the parameter's value. That of json is taken to be like its default.
func (p *parameter) unknown() value.Value {
	if p.kind == value.ListKind {
		return types.ListOf(types.Primitive("string")).Unknown()
	} else if p.kind == value.UnknownKind && !p.fallback.IsAbsent() {
		return value.Unknown(p.fallback.Kind())
	}
	return value.Unknown(p.kind)
}

func (im *importer) declareParameters() {
	for name, n := range im.section("parameters").Entries() {
		im.allow(n, "a parameter", "type", "label", "description", "default", "hidden", "constraints", "immutable", "tags")
		if kind := textOf(n, "type").Str(); parameterKinds[kind] == value.AbsentKind {
			im.diags.Add(diag.UnknownType, name.Span, "parameter %q needs a type: string, number, boolean, comma_delimited_list or json", name.Text)
		}
		im.parameters[name.Text] = newParameter(value.FromSyntax(n))
	}
}

// widen lets a number have a fraction if it goes to a property that may, and nothing shows that it is whole.
func (im *importer) widen(given *syntax.Node, properties *types.Table[*types.Property]) {
	for name, n := range given.Entries() {
		property, read := properties.Get(name.Text), n.Get("get_param")
		if property == nil || read == nil || property.Schema.ValueKind() != value.FloatKind {
			continue
		}
		if p := im.parameters[read.Text]; p != nil && p.kind == value.IntKind && p.fallback.IsAbsent() {
			p.kind = value.FloatKind
		}
	}
}

func (im *importer) inputs() (inputs fields) {
	groups := map[string]value.Value{}
	for group := range im.root.Get("parameter_groups").Elements() {
		for member := range group.Get("parameters").Elements() {
			groups[member.Text] = textOf(group, "label")
		}
	}
	for name, n := range im.root.Get("parameters").Entries() {
		p := im.parameters[name.Text]
		var input, metadata fields
		if p.kind != value.UnknownKind {
			input.put("type", value.String(typeNames[p.kind]))
		}
		if p.kind == value.ListKind {
			input.put("entry_schema", value.String("string"))
		}
		input.put("description", textOf(n, "description"))
		input.put("default", literal(p.fallback))
		validation, notes := im.constraints(n.Get("constraints"), p)
		input.put("validation", validation)

		metadata.put("label", textOf(n, "label"))
		metadata.put("group", groups[name.Text])
		for _, flag := range [][2]string{{"hidden", "sensitive"}, {"immutable", "immutable"}} {
			if set := converted(value.FromSyntax(n.Get(flag[0])), value.BoolKind); set.Bool() {
				metadata.put(flag[1], set)
			}
		}
		metadata.put(ConstraintsKey, notes)
		if tags := n.Get("tags"); !tags.Is(syntax.Null) {
			metadata.put(TagsKey, value.FromSyntax(tags))
		}
		input.section("metadata", metadata)
		if input.value().Len() == 0 { // an empty map would be the input's value
			input.put("required", value.Bool(true))
		}
		inputs.put(name.Text, input.value())
	}
	return inputs
}
