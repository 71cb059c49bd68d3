package catalog_test

import (
	"strings"
	"testing"

	"libretto/core/catalog"
	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/load"
)

func TestWhatCannotBePublished(t *testing.T) {
	const (
		open    = "name: { type: string }"
		limited = "name: { type: string, validation: { $valid_values: [ $value, [ run.sh ] ] } }"
		direct  = "artifacts: { a: { type: Script, file: { $get_input: name } } }"
	)
	for _, c := range []struct{ top, input, node, want string }{
		{"", open, "properties: { p: { $get_input: name } }", ""},
		{"", limited, direct, ""},
		{"", open, direct, `input "name" decides an artifact`},
		{"", open, "artifacts: { a: { type: Script, file: run.sh, artifact_version: { $concat: [ v, $get_input: name ] } } }", "decides an artifact"},
		{"", open, "properties: { p: { $get_input: name } }, artifacts: { a: { type: Script, file: { $get_property: [ SELF, p ] } } }", "decides an artifact"},
		{"repositories: { r: { url: { $get_input: name } } }", open, "", "decides the URL of a repository"},
		{"", "name: { type: Pair }", "artifacts: { a: { type: Script, file: { $get_input: [ name, free ] } } }", "decides an artifact"},
		{"", "name: { type: Pair }", "artifacts: { a: { type: Script, file: { $get_input: [ name, bound ] } } }", ""},
		{"", open, "artifacts: { a: { type: Script, file: absent.sh } }", "absent.sh"},
		{"", "n: { type: integer, validation: { $valid_values: [ $value, [ 1, -1 ] ] } }", "count: { $get_input: n }", "negative"},
		{"", open, "properties: { q: 1 }", `"q"`},
		{"", "key: { type: string, default: hunter2, metadata: { sensitive: true } }", "", `the default of input "key" is a secret`},
		{"", "logins: { type: list, entry_schema: Login }", "", `the default of property "key" of Login is a secret`},
		{"", open, "properties: { key: hunter2 }", `property "key" of "n" is a secret`},
	} {
		text := "tosca_definitions_version: tosca_2_0\n" + c.top + `
artifact_types: { Script: {} }
data_types: { Login: { properties: { key: { type: string, default: hunter2, metadata: { sensitive: true } } } }, Pair: { properties: { free: { type: string }, bound: { type: string, validation: { $valid_values: [ $value, [ run.sh ] ] } } } } }
node_types: { T: { properties: { p: { type: string, required: false }, key: { type: string, required: false, metadata: { sensitive: true } } } } }
service_template:
  inputs: { ` + c.input + " }\n  node_templates: { n: { type: T, " + c.node + " } }\n"
		var got string
		program := catalog.Load(load.Memory{"s.yaml": []byte(text), "run.sh": {}}, load.Options{Entry: "s.yaml"})
		for _, d := range catalog.Vet(check.Check(program, check.Options{})) {
			if d.Severity == diag.Error {
				got += d.Message + "\n"
			}
		}
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s %s %s gave %q, not %q", c.top, c.input, c.node, got, c.want)
		}
	}
}

func TestABrokenFlavourCannotBePublished(t *testing.T) {
	const mapped = "substitution_mappings: { node_type: T }"
	for _, c := range []struct{ mappings, node, want string }{
		{mapped, "{ type: T }", ""},
		{mapped, "{ type: Gone }", `"Gone"`},
		{mapped, "{ type: T, stray: 1 }", `"stray"`},
		{"", "{ type: Gone, stray: 1 }", ""}, // imported for its types alone
	} {
		const version = "tosca_definitions_version: tosca_2_0\n"
		program := catalog.Load(load.Memory{
			"s.yaml":     []byte(version + "imports: [ small.yaml ]\nservice_template: { node_templates: { n: { type: T } } }\n"),
			"small.yaml": []byte(version + "node_types: { T: {} }\nservice_template:\n  " + c.mappings + "\n  node_templates: { n: " + c.node + " }\n"),
		}, load.Options{Entry: "s.yaml"})
		found := catalog.Vet(check.Check(program, check.Options{}))
		if found.HasErrors() != (c.want != "") || c.want != "" && !strings.Contains(found[0].Message, c.want) {
			t.Errorf("%s %s gave %v, not %s", c.mappings, c.node, found, c.want)
		}
	}
}
