package language

import (
	"flag"
	"maps"
	"os"
	"strings"
	"testing"

	"libretto/core/check"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/upgrade"
)

var update = flag.Bool("update", false, "rewrite the files that tests compare with")

func golden(t *testing.T, name, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(name, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(name); string(want) != got {
		t.Errorf("%s is out of date: run go test ./e2e/language -update, and read the difference", name)
	}
}

func TestUpgrade(t *testing.T) {
	for _, newline := range []string{"\n", "\r\n"} {
		files := readProject(t, "testdata/upgrade.txtar")
		for name, data := range files {
			files[name] = []byte(strings.ReplaceAll(string(data), "\n", newline))
		}
		result := upgrade.Upgrade(files, load.Options{Entry: "service.yaml"})
		if len(result.Diagnostics) > 0 || !result.Compared {
			t.Fatal(show(result.Diagnostics))
		}
		text := result.Files["service.yaml"] + result.Files["lib/types.yaml"]
		if strings.Count(text, "\n") != strings.Count(text, newline) {
			t.Error("the line ends are mixed")
		}
		golden(t, "testdata/upgraded.yaml", strings.ReplaceAll(text, newline, "\n"))
		upgraded := maps.Clone(files)
		for name, text := range result.Files {
			upgraded[name] = []byte(text)
		}
		if _, diags := graph.Validate(check.Check(load.Load(upgraded, load.Options{Entry: "service.yaml"}), check.Options{Strict: true})); len(diags) > 0 {
			t.Error(show(diags))
		}
	}
}

func TestUpgradeSaysWhatItCannotCarryOver(t *testing.T) {
	said := show(upgrade.Upgrade(readProject(t, "testdata/upgrade.txtar"), load.Options{Entry: "cannot.yaml"}).Diagnostics)
	for _, want := range []string{"no get_operation_output", "exports its outputs", "different ways for different nodes", `"deploy_path"`} {
		if !strings.Contains(said, want) {
			t.Errorf("nothing says %q in:\n%s", want, said)
		}
	}
}

func TestUpgradeRespellsAndKeepsTheStructure(t *testing.T) {
	const old = `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  inputs:
    size: { type: scalar-unit.size, default: 1gb, constraints: [ valid_values: [ 1gb, 2 GB ] ] }
    word: { type: string, default: "1", constraints: [ valid_values: [ 1 ] ] }
  node_templates:
    web:
      type: WebServer
      requirements:
      - host: { node_filter: { capabilities: [ host: { properties: [ mem_size: { greater_or_equal: 2gb } ] } ] } }
    server:
      type: Compute
      capabilities: { host: { properties: { mem_size: 4 GB } } }
      interfaces:
        Standard:
          create:
            inputs: []
  outputs:
    memory:
      value:
        get_property:
        - web # from
        - host # by
        - mem_size
`
	result := upgrade.Upgrade(load.Memory{"service.yaml": []byte(old)}, load.Options{Entry: "service.yaml"})
	if text := result.Files["service.yaml"]; len(result.Diagnostics) > 0 || !result.Compared || !strings.Contains(text, "# by") {
		t.Error(text, show(result.Diagnostics))
	}
}

func TestUpgradeWritesOutWhatOnly1xTolerates(t *testing.T) {
	files := readProject(t, "testdata/upgrade.txtar")
	result := upgrade.Upgrade(files, load.Options{Entry: "tolerated.yaml"})
	if said := show(result.Diagnostics); len(result.Diagnostics) != 1 || !strings.Contains(said, `warning: this constraint now also allows ["Ours"]`) || !result.Compared {
		t.Error(said)
	}
	golden(t, "testdata/tolerated.yaml", result.Files["tolerated.yaml"])
}

func TestNotOf1xIsTrueIfAnyTermIsFalse(t *testing.T) {
	const old = `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates: { a: { type: Compute } }
  workflows:
    w:
      preconditions: [ { target: a, condition: [ not: [ state: [ equal: started ], tosca_name: [ equal: a ] ] ] } ]
`
	if text := upgrade.Upgrade(load.Memory{"service.yaml": []byte(old)}, load.Options{Entry: "service.yaml"}).Files["service.yaml"]; !strings.Contains(text, "$not: [{ $and: [") {
		t.Error(text)
	}
}

func TestUpgradeReportsPlacesInTheNewText(t *testing.T) {
	for entry, want := range map[string]string{"cannot.yaml": "$get_operation_output", "tolerated.yaml": "validation: { $and: [{ $or:"} {
		result, found := upgrade.Upgrade(readProject(t, "testdata/upgrade.txtar"), load.Options{Entry: entry}), false
		for _, d := range result.Diagnostics {
			if found = found || strings.HasPrefix(d.Span.Text(), want); d.Span.File.Text != result.Files[entry] {
				t.Errorf("%s lies in another text than the new one", d.Message)
			}
		}
		if !found {
			t.Errorf("nothing lies on %s in:\n%s", want, show(result.Diagnostics))
		}
	}
}
