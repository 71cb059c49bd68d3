package language

import (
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
