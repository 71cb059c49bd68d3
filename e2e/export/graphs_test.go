package export_test

import (
	"encoding/json"
	"reflect"

	"github.com/rogpeppe/go-internal/testscript"
	"gopkg.in/yaml.v3"
)

type resolved struct {
	Nodes []struct {
		ID, Type                 string
		Properties, Capabilities map[string]any
		Relationships            []struct {
			Requirement, Target, Capability, Type string
			Properties, Allocation                map[string]any
		}
	}
	Outputs          map[string]any
	Groups, Policies []any
}

// sameGraph is "samegraph A B": two documents of resolve --json have the same nodes, relationships and outputs.
func sameGraph(ts *testscript.TestScript, _ bool, args []string) {
	var a, b resolved
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &a))
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[1])), &b))
	if len(a.Nodes) == 0 || !reflect.DeepEqual(a, b) {
		ts.Fatalf("the graphs differ:\n%+v\n%+v", a, b)
	}
}

type element struct {
	Metadata struct {
		Puccini struct{ Kind, Version string }
	}
	Properties map[string]any
	TargetID   string    `yaml:"targetID"`
	EdgesOut   []element `yaml:"edgesOut"`
}

// isClout is "isclout FILE": it holds a file to Clout's documented structure, and prints its edges.
func isClout(ts *testscript.TestScript, _ bool, args []string) {
	var clout struct {
		Version              string
		Metadata, Properties map[string]any
		Vertexes             map[string]element
	}
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(args[0])), &clout))
	if clout.Version != "1.0" || clout.Metadata == nil || clout.Properties == nil {
		ts.Fatalf("it lacks the version 1.0, metadata or properties")
	}
	fields := map[string][]string{
		"NodeTemplate": {"artifacts", "attributes", "capabilities", "description", "directives", "interfaces", "metadata", "name", "properties", "requirements", "types"},
		"Relationship": {"attributes", "capability", "description", "interfaces", "name", "properties", "types"},
	}
	for _, vertex := range clout.Vertexes {
		for _, e := range append(vertex.EdgesOut, vertex) {
			for _, field := range fields[e.Metadata.Puccini.Kind] {
				if e.Properties[field] == nil {
					ts.Fatalf("a %s has no %s", e.Metadata.Puccini.Kind, field)
				}
			}
			values, _ := e.Properties["properties"].(map[string]any)
			for _, v := range values {
				isCoercible(ts, v)
			}
		}
		for _, edge := range vertex.EdgesOut {
			target, found := clout.Vertexes[edge.TargetID]
			if !found || edge.Metadata.Puccini.Version != "1.0" {
				ts.Fatalf("an edge has no version, or leads nowhere")
			}
			line, _ := json.Marshal([]any{vertex.Properties["name"], edge.Metadata.Puccini.Kind, target.Properties["name"]})
			_, err := ts.Stdout().Write(append(line, '\n'))
			ts.Check(err)
		}
	}
}

func isCoercible(ts *testscript.TestScript, v any) {
	fields, _ := v.(map[string]any)
	call, _ := fields["$functionCall"].(map[string]any)
	count := 0
	for _, key := range []string{"$primitive", "$list", "$map", "$functionCall"} {
		if _, found := fields[key]; found {
			count++
		}
	}
	if count != 1 || call != nil && (call["name"] == nil || call["arguments"] == nil) {
		ts.Fatalf("%v is not a coercible value", v)
	}
	for _, parts := range []any{fields["$list"], fields["$map"], call["arguments"]} {
		items, _ := parts.([]any)
		for _, item := range items {
			isCoercible(ts, item)
		}
	}
}
