package heat

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"libretto/core/check"
	"libretto/core/heat"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/types"
	"libretto/core/value"
)

var update = flag.Bool("update", false, "rewrite the profile's resources.yaml from the installed Heat, and the compared templates")

// A schema is one of Heat's: of a resource type, a property or an attribute.
type schema struct {
	Name, Type  string
	Required    bool
	Default     value.Value
	Constraints []struct {
		Kind, Name       string
		Min, Max, Values value.Value
	}
	Entry              *schema
	Fields, Attributes []schema
}

var kinds = map[string]value.Kind{"String": value.StringKind, "Integer": value.IntKind, "Number": value.FloatKind, "Boolean": value.BoolKind,
	"Map": value.MapKind, "List": value.ListKind, "Any": value.StringKind, "": value.StringKind}

func TestProfileHasHeatsSchemas(t *testing.T) {
	dump := python(t, nil, "schemas.py")
	if *update {
		write(t, "../../core/load/profiles/heat", "resources.yaml", python(t, dump, "resources.py"))
		t.Skip("the profile is written; run the test again to compare it")
	}
	var all []schema
	must(t, json.Unmarshal(dump, &all))

	// As a user's files, so that the checker does not take them on trust.
	files := load.Memory{}
	for _, name := range []string{"profile.yaml", "base.yaml", "resources.yaml"} {
		data, err := load.ReadBuiltin("builtin:heat/" + name)
		must(t, err)
		files[name] = data
	}
	design := check.Check(load.Load(files, load.Options{Entry: "profile.yaml"}), check.Options{Strict: true})
	if len(design.Diagnostics) > 0 {
		t.Fatal(textOf(design.Diagnostics))
	}
	var names []string
	for _, s := range all {
		names = append(names, strings.ReplaceAll(s.Name, "::", "."))
		found := design.Types.Find(model.NodeKind, model.Name{Text: names[len(names)-1], Span: source.Span{File: design.Program.Entry.File.Source}})
		if found == nil || heat.Name(found.Name) != s.Name {
			t.Errorf("the profile lacks %s", s.Name)
			continue
		}
		compareFields(t, s.Name, &found.Properties, s.Fields)
		want, got := map[string]value.Kind{heat.ID: value.StringKind, "show": value.MapKind}, map[string]value.Kind{}
		for _, a := range s.Attributes {
			want[a.Name] = kinds[a.Type]
		}
		for _, a := range found.Attributes.Items() {
			got[cmp.Or(a.Meta(heat.NameKey).Str(), a.Name)] = a.Schema.ValueKind()
		}
		same(t, "the attributes of "+s.Name, got, want)
	}
	same(t, "the types", slices.Sorted(design.Program.Names(design.Program.Entry, model.NodeKind)), slices.Sorted(slices.Values(append(names, "Resource"))))
}

func compareFields(t *testing.T, path string, got *types.Table[*types.Property], want []schema) {
	if got.Len() != len(want) {
		t.Errorf("%s has %d properties, and in Heat %d", path, got.Len(), len(want))
	}
	for _, s := range want {
		p, fallback := got.Get(s.Name), value.Null()
		if p == nil {
			t.Errorf("%s lacks %s", path, s.Name)
			continue
		}
		if p.Default != nil {
			fallback = p.Default.Value
		}
		// Heat spells a few defaults in another type than their property's.
		if isEmpty := fallback.Text() == "[]" && s.Default.Text() == "{}"; p.Required != s.Required || !strings.EqualFold(fallback.Text(), s.Default.Text()) && !isEmpty {
			t.Errorf("%s.%s: required %t and default %s, but in Heat %t and %s", path, s.Name, p.Required, fallback, s.Required, s.Default)
		}
		for _, c := range s.Constraints {
			if c.Kind == "custom_constraint" && p.Meta("heat_constraint").Str() != c.Name {
				t.Errorf("%s.%s does not name the constraint %s", path, s.Name, c.Name)
			}
		}
		compareSchema(t, path+"."+s.Name, p.Schema, s)
	}
}

func compareSchema(t *testing.T, path string, got *types.Schema, want schema) {
	if got.ValueKind() != kinds[want.Type] || (got.Fields() != nil) != (want.Fields != nil) {
		t.Errorf("%s is of type %s, but in Heat %s", path, got, want.Type)
		return
	}
	var rules, wanted []string
	for _, rule := range got.Rules() {
		for e := range rule.Calls() {
			if e.Func != "and" && len(e.Args) == 2 {
				rules = append(rules, fmt.Sprint(e.Func, " ", e.Args[0].Func, texts(e.Args[0].Value), texts(e.Args[1].Value)))
			}
		}
	}
	for _, c := range want.Constraints {
		subject := map[string]string{"range": "value", "length": "length"}[c.Kind]
		if c.Min.IsNumber() {
			wanted = append(wanted, "greater_or_equal "+subject+texts(c.Min))
		}
		switch {
		case c.Max.IsNumber():
			wanted = append(wanted, "less_or_equal "+subject+texts(c.Max))
		case c.Kind == "allowed_pattern":
			wanted = append(wanted, "matches value^(?:"+c.Name+")$")
		case c.Kind == "allowed_values":
			wanted = append(wanted, map[bool]string{true: "has_all_entries ", false: "valid_values value"}[want.Type == "List"]+texts(c.Values))
		}
	}
	same(t, "the constraints of "+path, rules, wanted)
	if want.Fields != nil {
		compareFields(t, path, got.Fields(), want.Fields)
	}
	if want.Entry != nil && want.Entry.Type != "Any" {
		compareSchema(t, path+"[]", got.Entry(), *want.Entry)
	}
}

func texts(v value.Value) string {
	if v.Kind() != value.ListKind {
		return v.Text()
	}
	var all []string
	for _, item := range v.Items() {
		all = append(all, item.Text())
	}
	return strings.Join(all, "|")
}
