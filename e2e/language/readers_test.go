package language

import (
	"fmt"
	"strings"
	"testing"

	"libretto/core/graph"
)

// readers are services whose nodes r0, r1 and so on each take their number from one of n relationships.
var readers = []struct {
	name    string
	service func(n int) string
}{
	{"relationship-template", func(n int) string {
		return rankedHosts(n) + each(n, "    a#: { type: App, requirements: [ host: { node: h#, relationship: link } ] }\n") +
			each(n, "    r#: { type: Host, properties: { rank: { $get_property: [ link, #, TARGET, rank ] } } }\n") +
			"  relationship_templates: { link: { type: On } }\n"
	}},
	{"leaving", func(n int) string {
		return rankedHosts(n) + "    a:\n      type: App\n      requirements:\n" + each(n, "      - host: h#\n") +
			each(n, "    r#: { type: Host, properties: { rank: { $get_property: [ a, RELATIONSHIP, host, #, TARGET, rank ] } } }\n")
	}},
	{"arriving", func(n int) string {
		return strings.Replace(hostsAndApps, "near: { type: string", "rank: { type: integer", 1) + "    h: { type: Host }\n" +
			each(n, "    a#: { type: App, properties: { rank: # }, requirements: [ host: {} ] }\n") +
			each(n, "    r#: { type: Host, properties: { rank: { $get_property: [ h, CAPABILITY, room, RELATIONSHIP, #, SOURCE, rank ] } } }\n")
	}},
}

func rankedHosts(n int) string {
	return hostsAndApps + each(n, "    h#: { type: Host, properties: { rank: # } }\n")
}

func TestEachPathFindsItsRelationshipAmongMany(t *testing.T) {
	const n = 20
	for _, shape := range readers {
		g, diags := graph.Resolve(designOfText(shape.service(n)), graph.Options{})
		if len(diags) > 0 {
			t.Fatalf("%s: %.600s", shape.name, show(diags))
		}
		for i := range n {
			if rank := g.Node(fmt.Sprint("r", i)).Properties().Get("rank"); rank.Text() != fmt.Sprint(i) {
				t.Errorf("%s: path %d read %s", shape.name, i, rank.Text())
			}
		}
	}
}

// outputReaders is a service of n nodes, each of which is asked for an output of its own and for one that all are.
func outputReaders(n int) string {
	return "tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:\n  node_templates:\n" + each(n, `    n#:
      type: tosca.nodes.Root
      interfaces:
        Standard:
          operations:
            create: run.sh
            delete: { implementation: run.sh, inputs: { id: { get_operation_output: [ SELF, Standard, create, id ] } } }
`) + "  outputs:\n" + each(n, `    own#: { value: { get_operation_output: [ n#, Standard, create, own# ] } }
    id#: { value: { get_operation_output: [ n#, Standard, create, id ] } }
`)
}

func TestAnOperationIsAskedOnlyForTheOutputsThatAreReadOfIt(t *testing.T) {
	g, diags := graph.Resolve(designOfText(outputReaders(3)), graph.Options{})
	if diags.HasErrors() {
		t.Fatal(show(diags))
	}
	var asked []string
	for _, output := range g.Node("n1").Call("Standard", "create").Outputs {
		asked = append(asked, output.Name)
	}
	if got := strings.Join(asked, " "); got != "id own1" {
		t.Errorf("it is asked for %s", got)
	}
}

func BenchmarkOperationOutputs(b *testing.B) {
	for _, n := range []int{400, 4000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			text := outputReaders(n)
			for b.Loop() {
				g, diags := graph.Resolve(designOfText(text), graph.Options{})
				if diags.HasErrors() {
					b.Fatalf("%.600s", show(diags))
				}
				for _, node := range g.Nodes {
					if outputs := node.Call("Standard", "create").Outputs; len(outputs) != 2 {
						b.Fatalf("%s is asked for %d outputs", node.ID, len(outputs))
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/unit")
		})
	}
}
