package form_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"libretto/core/check"
	"libretto/core/form"
	"libretto/core/load"
	"libretto/core/value"
)

const design = `tosca_definitions_version: tosca_2_0
data_types:
  Size: { derived_from: scalar, data_type: float, units: { MB: 1, Mb: 0.125, GB: 1000 } }
  Login:
    properties:
      user: { type: string, metadata: { label: User name } }
      password: { type: string, required: false, metadata: { sensitive: true } }
      port: { type: integer, default: 22, validation: { $greater_than: [ $value, 0 ] } }
      backup: { type: Login, required: false }
service_template:
  node_templates: {}
  inputs:
    count: { type: integer, default: 2, metadata: { group: Size }, validation: { $less_than: [ $value, 2000000 ] } }
    ratio: { type: float, required: false }
    memory: { type: Size, default: 4 GB, validation: { $greater_or_equal: [ $value, 2 GB ] }, metadata: { group: Size, order: 2 } }
    spare: { type: integer, default: 0, validation: { $less_or_equal: [ $value, $get_input: count ] } }
    even: { type: integer, required: false, validation: { $equal: [ $remainder: [ $value, 2 ], 0 ] }, metadata: { rule: must be even } }
    title: { type: string, required: false, metadata: { order: 1 }, validation: { $less_than: [ $length: [ $value ], 30 ] } }
    tier: { type: string, default: small, validation: { $valid_values: [ $value, [ small, large ] ] } }
    key: { type: string, default: hunter2, metadata: { sensitive: true } }
    again: { type: string, required: false, validation: { $not: [ $equal: [ $value, $get_input: key ] ] } }
    on: { type: boolean, required: false }
    day: { type: timestamp, required: false }
    release: { type: version, required: false }
    logins: { type: list, entry_schema: Login, required: false }
    labels: { type: map, entry_schema: string, required: false }
`

func service(t testing.TB) *check.Service {
	checked := check.Check(load.Load(load.Memory{"s.yaml": []byte(design)}, load.Options{Entry: "s.yaml"}), check.Options{})
	if checked.Diagnostics.HasErrors() {
		t.Fatal(checked.Diagnostics[0].Message)
	}
	return checked.Service
}

func TestFieldsComeInOrderAndInGroups(t *testing.T) {
	var names []string
	for _, field := range form.Of(service(t)).Fields {
		names = append(names, field.Name)
	}
	if got := strings.Join(names, " "); got != "title ratio spare even tier key again on day release logins labels memory count" {
		t.Error(got)
	}
}

func TestWhatPeopleTypeIsUnderstoodOrAskedAbout(t *testing.T) {
	s := service(t)
	for _, c := range [][3]string{
		{"count", " 12 ", "12"}, {"count", "1 500", "1500"}, {"count", "1\u202f500", "1500"}, {"count", "1'500", "1500"}, {"count", "1,500,000", "1500000"},
		{"count", "1.500.000", "1500000"}, {"count", "3.0", "3"}, {"count", "1,500", "do you mean 1500?"}, {"count", "1.500", "do you mean 1500?"},
		{"count", "1,5", "must be a whole number"}, {"count", "1 5", "must be a number"}, {"count", "many", "must be a number"},
		{"count", "99999999999999999999", "is too large"},
		{"ratio", "1,500", "do you mean 1500 or 1.5?"}, {"ratio", "-2,000", "do you mean -2000 or -2?"}, {"ratio", "1,5", "1.5"}, {"ratio", "0,500", "0.500"},
		{"ratio", "1.500,25", "1500.25"}, {"ratio", "1,500.25", "1500.25"}, {"ratio", "−1.5", "-1.5"}, {"ratio", "1,50,0", "must be a number"},
		{"memory", "2gb", "2 GB"}, {"memory", " 2,5  gb ", "2.5 GB"}, {"memory", "2gb MB", "2 GB"}, {"memory", "2 500 MB", "2500 MB"},
		{"memory", "2,500 GB", "do you mean 2500 GB or 2.5 GB?"}, {"memory", "90000mb", "do you mean 90000 MB or 90000 Mb?"},
		{"memory", "1 GB", "must be at least 2 GB, but is 1 GB"}, {"memory", "2", "needs a unit, such as MB"}, {"memory", "2 l GB", "must be a number of MB, Mb or GB"},
		{"spare", "3", "must be at most “Count” (2)"}, {"even", "3", "must be even"}, {"again", "hunter2", "does not go with “Key”"},
		{"title", "  My site\u00a0", "My site"}, {"title", " a\n b\n", " a\n b\n"}, {"key", " a ", " a "}, {"on", "Yes", "true"},
		{"day", "2030-07-22", "2030-07-22"}, {"day", "2030-02-30", "must be a day that exists, such as 2030-07-22"}, {"release", "1.10", `"1.10"`},
	} {
		verdict := form.Check(s, form.Answers{Values: []form.Draft{{Key: c[0], Text: c[1]}}})
		got := verdict.Texts[c[0]]
		for _, objection := range verdict.Objections {
			got = objection.Message
			for _, reading := range objection.Readings {
				if again := form.Check(s, form.Answers{Values: []form.Draft{reading.Value}}); again.Texts[c[0]] != reading.Label {
					t.Errorf("choosing %s gave %+v", reading.Label, again)
				}
			}
		}
		if got != c[2] || len(verdict.Objections) > 1 {
			t.Errorf("%s %q gave %q, not %q (%+v)", c[0], c[1], got, c[2], verdict.Objections)
		}
	}
}

func TestAnObjectionNamesTheRowAsItIsShown(t *testing.T) {
	s := service(t)
	row := func(key, text string) form.Draft { return form.Draft{Items: []form.Draft{{Key: key, Text: text}}} }
	for want, answer := range map[string]form.Draft{
		"entry 3, User name: needs a value": {Key: "logins", Items: []form.Draft{{}, row("user", "reader"), row("port", "1")}},
		"entry 2, Port: do you mean 2200?":  {Key: "logins", Items: []form.Draft{{}, row("port", "2,200")}},
		"entry 1: needs a name":             {Key: "labels", Items: []form.Draft{{Text: "lost"}}},
	} {
		if got := form.Check(s, form.Answers{Values: []form.Draft{answer}}).Objections; len(got) != 1 || got[0].Message != want {
			t.Errorf("got %+v, not %q", got, want)
		}
	}
}

func TestEachPartOfAnInputHasItsOwnObjection(t *testing.T) {
	logins := form.Draft{Key: "logins", Items: []form.Draft{{}, {Items: []form.Draft{{Key: "port", Text: "0"}}}}}
	var got []string
	for _, o := range form.Check(service(t), form.Answers{Values: []form.Draft{logins}}).Objections {
		got = append(got, strings.Join(o.At, "/")+" "+o.Brief)
	}
	if !slices.Equal(got, []string{"1/user needs a value", "1/port must be more than 0, but is 0"}) {
		t.Errorf("got %q", got)
	}
}

func TestAPropertyThatAFileLeavesBlankHasNoValue(t *testing.T) {
	s := service(t)
	loaded, _ := form.Load(s, []byte("logins:\n- user: reader\n  password:\n  port:\n"))
	if got := form.Check(s, form.Answers{Values: loaded.Values}); got.Texts["logins"] != "[{ user: reader }]" || len(got.Objections) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestAPartGoesByItsLabelOrItsType(t *testing.T) {
	nodes := [][4]string{
		{"mq_01", "acme.nodes.HTTPMailQueue", "", "HTTP mail queue"}, {"shop/db", "PostgreSQL", "", "PostgreSQL"}, {"w[0]", "acme:WebServer", "", "Web server 1"},
		{"w[1]", "acme:WebServer", "", "Web server 2"}, {"f1", "File", "Home page", "Home page"}, {"error_page", "File", "", "File 1"},
		{"logs[1]", "acme.File", "", "File 2.2"}, {"x", "dns_record", "", "DNS record"},
	}
	namer := form.NewPartNamer(nil)
	for _, n := range nodes {
		namer.Add(n[0], n[1], n[2])
	}
	for _, n := range nodes {
		if got := namer.Name(n[0], n[1], n[2]); got != n[3] {
			t.Errorf("%s is %q, not %q", n[0], got, n[3])
		}
	}
}

func TestPartsThatTheDesignLacksAreNumberedLast(t *testing.T) {
	const text = "tosca_definitions_version: tosca_2_0\nnode_types: { File: {} }\nservice_template: { node_templates: { b: { type: File }, d: { type: File } } }"
	design := check.Check(load.Load(load.Memory{"s.yaml": []byte(text)}, load.Options{Entry: "s.yaml"}), check.Options{})
	namer, ids := form.NewPartNamer(design.Service.Nodes.Items()), []string{"b", "d", "a", "c/inner"}
	for _, id := range ids {
		namer.Add(id, "File", "")
	}
	for i, id := range ids {
		if got, want := namer.Name(id, "File", ""), "File "+strconv.Itoa(i+1); got != want {
			t.Errorf("%s is %q, not %q", id, got, want)
		}
	}
}

func TestAKeptSecretSatisfiesTheRulesThatReadIt(t *testing.T) {
	if got := form.Check(service(t), form.Answers{Kept: []string{"key"}, Values: []form.Draft{{Key: "again", Text: "hunter2"}}}); len(got.Objections) > 0 || len(got.Texts) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestSavedValuesHaveNoSecretAndLoadAsTheyWere(t *testing.T) {
	s := service(t)
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.OneOf(rapid.StringMatching(`[ a1$:#,"'{\-\né]{0,6}`), rapid.SampledFrom([]string{"true", "null", "1.10", "2 GB"}))
		login := value.Map(value.Entry{Key: "user", Value: value.String(word.Draw(t, "user"))})
		values := map[string]value.Value{
			"title": value.String(word.Draw(t, "title")), "count": value.Int(rapid.Int64Range(0, 99999).Draw(t, "count")), "release": value.String("1.10"),
			"labels": value.Map(value.Entry{Key: "k", Value: value.String(word.Draw(t, "label"))}), "logins": value.List(login),
		}
		all := maps.Clone(values)
		all["key"], all["logins"] = value.String("hunter3"), value.List(login.With("password", value.String("hunter3")).With("pasword", value.String("hunter3")))
		saved := form.Save(s, all, rapid.Bool().Draw(t, "json"))
		loaded, err := form.Load(s, saved)
		if err != nil || bytes.Contains(saved, []byte("hunter")) {
			t.Fatalf("%v:\n%s", err, saved)
		}
		if again, err := form.Values(s, loaded.Values); err != nil || !maps.EqualFunc(values, again, value.Equal) {
			t.Fatalf("%s came back as %v (%v)", saved, again, err)
		}
	})
}

func TestAFileOfValuesAsPeopleSaveIt(t *testing.T) {
	s := service(t)
	for _, text := range []string{"\ufeffrelease: 1.10\r\ncuont: 1\r\nratio:\r\n", "{\n\t\"release\": 1.10, \"cuont\": 1}"} {
		got, err := form.Load(s, []byte(text))
		if err != nil || len(got.Values) != 1 || got.Values[0].Text != "1.10" || !slices.Equal(got.Strays, []string{"“cuont” is not a field of this form (did you mean “count”?)"}) {
			t.Errorf("%q gave %+v (%v)", text, got, err)
		}
	}
	for _, text := range []string{"", "- a", "a: 1\nkey: [hunter3", "\x00\xff"} {
		if _, err := form.Load(s, []byte(text)); err == nil || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestTheSchemaAgreesWithTheChecker(t *testing.T) {
	s := service(t)
	text := form.Schema(s).AppendJSON(nil)
	compiler := jsonschema.NewCompiler()
	document, _ := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err := compiler.AddResource("inputs.json", document); err != nil || bytes.Contains(text, []byte("hunter2")) {
		t.Fatalf("%v: %s", err, text)
	}
	schema := compiler.MustCompile("inputs.json")
	for _, inputs := range []string{
		`{}`, `{"count": 1999999, "ratio": 1, "on": true}`, `{"count": 2000000}`, `{"count": "2"}`, `{"memory": "2.5 GB"}`, `{"memory": "2 l"}`, `{"memory": 2}`,
		`{"tier": "large"}`, `{"tier": "huge"}`, `{"title": "` + strings.Repeat("é", 29) + `"}`, `{"title": "` + strings.Repeat("é", 30) + `"}`, `{"stray": 1}`,
		`{"logins": [{"user": "a", "backup": {"user": "b"}}]}`, `{"logins": [{"port": 1}]}`, `{"logins": [{"user": "a", "port": 0}]}`, `{"labels": {"a": []}}`,
	} {
		var decoded any
		given, err := value.FromJSON([]byte(inputs))
		if err != nil || json.Unmarshal([]byte(inputs), &decoded) != nil {
			t.Fatal(inputs)
		}
		if _, problems := s.BindInputs(maps.Collect(given.Entries())); (problems == nil) != (schema.Validate(decoded) == nil) {
			t.Errorf("of %s the checker says %v, and the schema %v", inputs, problems, schema.Validate(decoded))
		}
	}
}

func FuzzAnyText(f *testing.F) {
	s := service(f)
	for _, seed := range []string{"1,500", "1 500,5 gb", "-", ",", "1e9GB", "0x1F", "a: [", ".nan", "1,000 "} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = form.Load(s, []byte(text))
		for _, name := range []string{"count", "ratio", "memory", "day"} {
			first := form.Check(s, form.Answers{Values: []form.Draft{{Key: name, Text: text}}})
			if again := form.Check(s, form.Answers{Values: first.Understood}); again.Texts[name] != first.Texts[name] {
				t.Errorf("%s is %s, and then %s", strconv.Quote(text), first.Texts[name], again.Texts[name])
			}
		}
	})
}
