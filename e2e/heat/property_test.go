package heat

import (
	"encoding/json"
	"fmt"
	"maps"
	"testing"

	"pgregory.net/rapid"

	"libretto/core/heat"
	"libretto/core/load"
)

type object = map[string]any

var awkward = []string{"a", "b c", "SELF", "ALL", "Resource", "$x", "$$", "$", "yes", "Off", "0755", "1:30", "1e3", "1_0", "2020-01-02", "null", "~", "<<", "=",
	"a[0]", "a.b", "a:b", "get_input", "concat", "token", "show", "heat_id", "é", "#", "- x", "{}"}

func text() *rapid.Generator[string] {
	return rapid.OneOf(rapid.SampledFrom(awkward), rapid.StringOf(rapid.RuneFrom([]rune("a$ \t\n\r:'\"\\#\u0085\u2028\u00a0😀"))))
}

// A maker makes a template in which all that is referred to exists.
type maker struct {
	*rapid.T
	parameters, conditions, resources []string
}

func pick[T any](m *maker, from ...T) T { return rapid.SampledFrom(from).Draw(m.T, "choice") }

func (m *maker) names(least int) []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(awkward), least, 3, rapid.ID).Draw(m.T, "names")
}

func (m *maker) value(depth int, calls bool) any {
	most := map[bool]int{true: 12, false: 4}[calls]
	if depth == 0 {
		most = 2
	}
	inner := func() any { return m.value(depth-1, calls) }
	switch kind := rapid.IntRange(0, most).Draw(m.T, "kind"); {
	case kind == 1:
		return pick[any](m, nil, true, 0, -7, 2.5, 1e21, 1e-9)
	case kind == 3:
		return []any{inner(), inner()}[:pick(m, 0, 1, 2)]
	case kind == 4:
		entries := object{}
		for _, key := range m.names(0) {
			entries[key] = inner()
		}
		return entries
	case kind == 5:
		return object{"get_param": pick[any](m, pick(m, m.parameters...), "OS::stack_id", []any{pick(m, m.parameters...), inner()})}
	case kind == 6 && len(m.resources) > 0:
		return object{"get_resource": pick(m, m.resources...)}
	case kind <= 8 && kind > 6 && len(m.resources) > 0:
		return object{"get_attr": []any{pick(m, m.resources...), pick(m, "networks", "show", "name", "heat_id", "value"), pick[any](m, 0, "key", "ALL"), inner()}[:pick(m, 1, 2, 3, 4)]}
	case kind == 9:
		return object{"if": []any{m.condition(1), inner(), inner()}[:pick(m, 2, 3)]}
	case kind == 10:
		return object{pick(m, "list_join", "map_merge", "list_concat", "contains", "str_split", "filter"): pick[any](m, []any{inner()}, []any{inner(), inner()})}
	case kind == 11:
		return object{pick(m, "str_replace", "repeat", "yaql"): object{"template": inner(), "params": inner()}}
	}
	return text().Draw(m.T, "text")
}

func (m *maker) condition(depth int) any {
	switch kind := rapid.IntRange(0, 2+2*depth).Draw(m.T, "condition"); {
	case kind == 0 && len(m.conditions) > 0:
		return pick(m, m.conditions...)
	case kind == 1:
		return object{"equals": []any{object{"get_param": pick(m, m.parameters...)}, m.value(1, false)}}
	case kind == 3:
		return object{"not": m.condition(0)}
	case kind == 4:
		return object{pick(m, "and", "or"): []any{m.condition(0), m.condition(0)}}
	}
	return pick(m, true, false)
}

func (m *maker) parameter() object {
	kind := pick(m, "string", "number", "boolean", "json", "comma_delimited_list")
	p := object{"type": kind}
	if pick(m, true, false) {
		p["default"] = object{"string": "abc", "number": pick[any](m, 4, 4.5), "boolean": true, "json": []any{m.value(2, false)}, "comma_delimited_list": []any{"$a"}}[kind]
	}
	if pick(m, true, false) {
		p["hidden"], p["label"], p["description"] = true, "x"+text().Draw(m.T, "label"), "x"+text().Draw(m.T, "description")
	}
	choices := map[string][]object{
		"string":               {{"length": object{"min": 1}}, {"length": object{"max": 5}}, {"allowed_pattern": "a.*|b"}, {"allowed_pattern": "(?=a).*"}, {"allowed_values": []any{"abc", "$x"}}},
		"number":               {{"range": object{"min": 1}}, {"range": object{"max": 9}}, {"range": object{"min": 0, "max": 9.5}}, {"custom_constraint": "port"}},
		"comma_delimited_list": {{"allowed_values": []any{"$a", "b"}}, {"length": object{"min": 1, "max": 2}}},
	}[kind]
	var constraints []any
	for i := range pick(m, 0, 1, 2, 3) * min(len(choices), 1) {
		c := maps.Clone(pick(m, choices...))
		if constraints = append(constraints, c); pick(m, true, false) {
			c["description"] = fmt.Sprint("rule ", i)
		}
		p["constraints"] = constraints
	}
	return p
}

func (m *maker) resource() object {
	kind := pick(m, "OS::Nova::Server", "OS::Heat::Value", "OS::Heat::None", "My::Plugin", "Resource")
	r, properties := object{"type": kind}, object{}
	for _, name := range m.names(0) {
		properties[name] = m.value(3, true)
	}
	switch kind {
	case "OS::Nova::Server":
		properties["flavor"] = pick[any](m, "m1", 1, nil, object{"get_param": "OS::stack_id"}, object{"if": []any{m.condition(1), m.value(2, true), 1}})
	case "OS::Heat::Value":
		properties["value"] = m.value(3, true)
	}
	if len(properties) > 0 {
		r["properties"] = properties
	}
	if pick(m, true, false) {
		r["condition"], r["metadata"] = m.condition(1), object{"a": m.value(2, true), "b": 1}
	}
	if len(m.resources) > 0 && pick(m, true, false) {
		r["depends_on"] = []any{pick(m, m.resources...)}
	}
	return r
}

func template(t *rapid.T) object {
	m := &maker{T: t}
	parameters, conditions, resources, outputs := object{}, object{}, object{}, object{}
	m.parameters = m.names(1)
	for _, name := range m.parameters {
		parameters[name] = m.parameter()
	}
	for _, name := range m.names(1) {
		conditions[name], m.conditions = m.condition(1), append(m.conditions, name)
	}
	for _, name := range m.names(1) {
		resources[name], m.resources = m.resource(), append(m.resources, name)
	}
	for _, name := range m.names(1) {
		outputs[name] = pick(m, object{"value": m.value(3, true)}, object{"value": m.value(1, true), "condition": m.condition(1)})
	}
	return object{"heat_template_version": "wallaby", "parameters": parameters, "conditions": conditions, "resources": resources, "outputs": outputs}
}

// Heat's parser is the judge, and it starts only once, for all the cases.
func TestRandomTemplatesSurvive(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	var paths []string
	rapid.Check(t, func(r *rapid.T) {
		original, err := json.Marshal(template(r))
		must(t, err)
		project, found := heat.Import("stack.json", load.Memory{"stack.json": original}.Read)
		if project == nil {
			r.Fatalf("%s\n%s", original, textOf(found))
		}
		files, found := exported(project.Files, project.Entry, nil)
		if files == nil {
			r.Fatalf("%s\n%s", project.Files[project.Entry], textOf(found))
		}
		paths = append(paths, write(t, dir, fmt.Sprint(len(paths), ".json"), original), write(t, dir, fmt.Sprint(len(paths), ".yaml"), files[0].Data))
	})
	verdicts := askHeat(t, "parse", paths...)
	for i := 0; i < len(paths) && !t.Failed(); i += 2 {
		back, _ := verdicts[i+1].Parsed["parameters"].(object)
		for _, p := range back { // a default may come back as the text of its JSON, which Heat reads as well
			if text, isText := p.(object)["default"].(string); isText && p.(object)["type"] == "json" {
				var parsed any
				must(t, json.Unmarshal([]byte(text), &parsed))
				p.(object)["default"] = parsed
			}
		}
		for section, want := range verdicts[i].Parsed {
			same(t, section+" "+verdicts[i+1].Error, verdicts[i+1].Parsed[section], want)
		}
	}
}

func FuzzImport(f *testing.F) {
	for _, name := range []string{"shop/stack.yaml", "loose.yaml", "first.yaml"} {
		f.Add(read(f, "testdata/"+name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		project, found := heat.Import("stack.yaml", load.Memory{"stack.yaml": data}.Read)
		if (project == nil) != found.HasErrors() {
			t.Fatalf("a project comes just if there is no error:\n%s", textOf(found))
		}
		if project == nil {
			return
		}
		files, found := exported(project.Files, project.Entry, nil)
		for _, d := range found {
			if d.Code.Name == "yaml-syntax" {
				t.Fatal(textOf(found))
			}
		}
		if files != nil && !heat.IsTemplate(files[0].Data) {
			t.Fatalf("this is no template:\n%s", files[0].Data)
		}
	})
}

// Heat reads YAML 1.1, where many more unquoted words are numbers or booleans.
func TestUnquotedScalarsMeanWhatTheyDoToHeat(t *testing.T) {
	t.Parallel()
	original := []byte("heat_template_version: rocky\noutputs:\n  all:\n    value:\n")
	for _, sign := range []string{"", "-", "+"} {
		for _, head := range []string{"0", "1", "07", "08", "0x1f", "0o7", "0b1", "1_0", "1:5", "1:75", ".5", "on", "No", "y"} {
			for _, tail := range []string{"", "_", ".", ".5", "e3", ".5e3", ".5e+3", ":30", ":30.5", "-01-02"} {
				original = fmt.Appendf(original, "      - %s%s%s\n", sign, head, tail)
			}
		}
	}
	template := write(t, t.TempDir(), "stack.yaml", original)
	_, back := roundTrip(t, template)
	verdicts := askHeat(t, "parse", template, back)
	same(t, "the values", verdicts[1], verdict{Parsed: verdicts[0].Parsed})
}
