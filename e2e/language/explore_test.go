package language

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"libretto/core/explore"
	"libretto/core/graph"
)

func explored(inputs, nodes string) (explore.Result, string) {
	result, diags := explore.Explore(designOfText(hostsAndApps+nodes+"\n  inputs:\n"+inputs), graph.Options{})
	return result, show(diags)
}

const upTo = "{ type: integer, validation: { $and: [ $greater_or_equal: [ $value, 0 ], $less_or_equal: [ $value, %d ] ] } }\n"

func TestExploreIsCompleteWhenFreeInputsCannotMatter(t *testing.T) {
	result, said := explored("    name: { type: string }\n    unused: { type: float }\n    n: "+fmt.Sprintf(upTo, 3), `
    host: { type: Host }
    app: { type: App, count: { $get_input: n }, properties: { near: { $concat: [ x, $get_input: name ] } }, requirements: [ host: host ] }`)
	if !result.Complete || result.Variants != 4 || result.Topologies != 4 || said != "" {
		t.Errorf("%+v\n%s", result, said)
	}
}

func TestExploreFollowsAnInputIntoAFilter(t *testing.T) {
	result, said := explored("    name: { type: string, default: a }\n", `
    host: { type: Host }
    app:
      type: App
      properties: { near: { $get_input: name } }
      requirements: [ host: { node_filter: { $equal: [ $get_property: [ SELF, TARGET, zone ], $get_property: [ SELF, SOURCE, near ] ] } } ]`)
	if result.Complete || !strings.Contains(said, `with name = ""`) {
		t.Errorf("%+v\n%s", result, said)
	}
}

func TestExploreFindsTheSmallestInputs(t *testing.T) {
	result, said := explored("    flag: { type: boolean }\n    n: "+fmt.Sprintf(upTo, 10_000), `
    host: { type: Host, count: 31 }
    other: { type: App, requirements: [ host: { optional: true, node_filter: { $get_input: flag } } ] }
    app: { type: App, count: { $get_input: n }, requirements: [ host: { allocation: { cpus: 1 } } ] }`)
	if result.Complete || len(result.Failures) != 1 || !strings.Contains(said, "with n = 125, nothing") {
		t.Errorf("%+v\n%s", result, said)
	}
}

func TestExploreTriesEveryPair(t *testing.T) {
	inputs, nodes := "", "    host: { type: Host }\n"
	for i := range 20 {
		inputs += fmt.Sprintf("    f%d: { type: boolean }\n", i)
		nodes += fmt.Sprintf("    a%d: { type: App, requirements: [ host: { optional: true, node_filter: { $get_input: f%[1]d } } ] }\n", i)
	}
	result, said := explored(inputs, nodes+"    app: { type: App, requirements: [ host: { node_filter: { $or: [ $get_input: f7, $not: [ $get_input: f16 ] ] } } ] }")
	if result.Method != "pairwise" || result.Variants > 30 || !strings.Contains(said, "with f7 = false and f16 = true,") {
		t.Errorf("%+v\n%s", result, said)
	}
}

func TestExploreSkipsWhatTheInputsForbid(t *testing.T) {
	result, said := explored("    hosts: "+fmt.Sprintf(upTo, 3)+
		"    apps: { type: integer, validation: { $and: [ $valid_values: [ $value, [ 0, 1, 2, 3 ] ], $less_or_equal: [ $value, $get_input: hosts ] ] } }\n", `
    host: { type: Host, count: { $get_input: hosts } }
    app: { type: App, count: { $get_input: apps }, requirements: [ host: [ host, $node_index ] ] }`)
	if !result.Complete || result.Variants != 10 || said != "" {
		t.Errorf("%+v\n%s", result, said)
	}
}

func TestExploreFindsAndNames(t *testing.T) {
	const app = "\n    host: { type: Host }\n    app: { type: App, "
	for want, design := range map[string][2]string{
		"with tags = [], ": {"    tags: { type: list, entry_schema: integer }\n", `
    a: { type: Host, properties: { tags: { $get_input: tags } } }
    b: { type: Host, properties: { rank: { $get_property: [ a, tags, 0 ] } } }`},
		"with x = 0 and y = 0, ": {"    x: " + fmt.Sprintf(upTo, 1) + "    y: " + fmt.Sprintf(upTo, 1), `
    host: { type: Host, count: { $product: [ $get_input: x, $get_input: y ] } }
    app: { type: App, requirements: [ host: {} ] }`},
		"with n = 5001, ": {"    n: { type: integer, validation: { $greater_than: [ $value, 0 ] } }\n", `
    host: { type: Host, capabilities: { room: { properties: { cpus: 5000 } } } }
    app: { type: App, requirements: [ host: { allocation: { cpus: { $get_input: n } } } ] }`},
		`there is no file "a"`: {"    f: { type: string, validation: { $valid_values: [ $value, [ service.yaml, a ] ] } }\n",
			app + "artifacts: { x: { type: File, file: { $get_input: f } } } }"},
	} {
		text := hostsAndApps + design[1] + "\n  inputs:\n" + design[0] + "artifact_types: { File: {} }"
		if _, diags := explore.Explore(designOfText(text), graph.Options{}); !diags.HasErrors() || !strings.Contains(show(diags), want) {
			t.Errorf("want %s, got:\n%s", want, show(diags))
		}
	}
}

func TestExploreMasksSecrets(t *testing.T) {
	result, diags := explore.Explore(designOfText(hostsAndApps+`
    host: { type: Host }
    app: { type: App, requirements: [ host: { node_filter: { $equal: [ $get_property: [ SELF, TARGET, zone ], $concat: [ $get_input: word, $get_input: [ login, word ] ] ] } } ] }
  inputs:
    word: { type: string, default: hunter2, metadata: { sensitive: true } }
    login: { type: Login, default: { word: hunter2 } }
data_types:
  Login: { properties: { word: { type: string, validation: { $has_prefix: [ $value, hu ] }, metadata: { sensitive: true } } } }
`), graph.Options{})
	shown, _ := json.Marshal([]any{result, diags[0].Message})
	if len(result.Failures) == 0 || strings.Contains(string(shown), "hunter2") {
		t.Errorf("%s", shown)
	}
}
