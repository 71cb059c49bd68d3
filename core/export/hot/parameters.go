package hot

import (
	"slices"

	"libretto/core/export"
	"libretto/core/heat"
	"libretto/core/model"
	"libretto/core/value"
)

// A question is a parameter that a mapping asks for, such as the name of an image.
type question struct {
	name       string
	definition value.Value
}

// ask gives the name of a question's parameter. The copies of a node share one, if they ask the same.
func (w *writer) ask(q question) string {
	key := [2]string{q.name, q.definition.Text()}
	if w.answers[key] == "" {
		name := heat.Unused(q.name, func(name string) bool { return w.read[name] || w.Graph.Design.Service.Inputs.Has(name) })
		w.asked, w.answers[key], w.read[name] = append(w.asked, value.Entry{Key: name, Value: q.definition}), name, true
	}
	return w.answers[key]
}

// writeParameters leaves out those that nothing reads, unless they come from a template.
func (w *writer) writeParameters() value.Value {
	var all []value.Entry
	for _, v := range w.Variables() {
		if w.read[v.Name] || w.imported && v.Input != nil {
			all = append(all, value.Entry{Key: v.Name, Value: w.parameter(v)})
		}
	}
	return value.Map(append(all, w.asked...)...)
}

func parameterType(v *export.Variable) string {
	switch v.Kind() {
	case value.IntKind, value.FloatKind:
		return "number"
	case value.BoolKind:
		return "boolean"
	case value.ListKind:
		if v.Schema.Entry().ValueKind() == value.StringKind {
			return "comma_delimited_list"
		}
		return "json"
	case value.MapKind, value.UnknownKind:
		return "json"
	}
	return "string"
}

func (w *writer) parameter(v *export.Variable) value.Value {
	p := v.Input
	flag := func(set bool) value.Value { return map[bool]value.Value{true: value.Bool(true)}[set] }
	description := export.Some(value.String(v.Description))
	if p == nil {
		return export.Map("type", parameterType(v), "description", description, "hidden", flag(true))
	}
	fallback, kind := v.Default, parameterType(v)
	// A template gets back the default of a hidden parameter, but never a value that was given for it.
	if w.imported && p.Default != nil && p.Default.Kind == model.Literal && (v.Secret || w.Inputs[p.Name].IsAbsent()) {
		fallback = p.Default.Value
	}
	if v.Kind() == value.UnknownKind && !w.imported && fallback.Kind() == value.StringKind {
		kind = "string" // Heat would parse it as JSON
	}
	return export.Map("type", kind, "label", p.Meta("label"), "description", description, "default", fallback,
		"hidden", flag(v.Secret), "immutable", flag(p.Flag("immutable")), "constraints", export.Some(w.constraints(v)), "tags", p.Meta(heat.TagsKey))
}

// writeGroups starts from the groups that were imported, and follows what has become of their inputs.
func (w *writer) writeGroups(parameters value.Value) value.Value {
	labelOf := func(name string) string {
		if p := w.Graph.Design.Service.Inputs.Get(name); p != nil {
			return p.Meta("group").Text()
		}
		return ""
	}
	groups := slices.Clone(w.Graph.Design.Program.Entry.File.Meta(heat.GroupsKey).Items())
	members, placed := map[int][]value.Value{}, map[string]bool{}
	for i, group := range groups {
		for _, name := range group.Get("parameters").Items() {
			if !parameters.Get(name.Text()).IsAbsent() && labelOf(name.Text()) == group.Get("label").Text() {
				members[i], placed[name.Text()] = append(members[i], name), true
			}
		}
	}
	for name := range parameters.Keys() {
		if label := labelOf(name); label != "" && !placed[name] {
			i := slices.IndexFunc(groups, func(group value.Value) bool { return group.Get("label").Text() == label })
			if i < 0 {
				i, groups = len(groups), append(groups, export.Map("label", label))
			}
			members[i] = append(members[i], value.String(name))
		}
	}
	var kept []value.Value
	for i, group := range groups {
		if len(members[i]) > 0 || group.Get("parameters").Len() == 0 {
			kept = append(kept, group.With("parameters", value.List(members[i]...)))
		}
	}
	return value.List(kept...)
}
