package edit_test

import (
	"strings"
	"testing"

	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/source"
)

type intent func(edit.Design) ([]source.Edit, error)

func perform(t *testing.T, text string, intents ...intent) string {
	t.Helper()
	for _, do := range intents {
		file, _ := dialect.Read(source.NewFile("service.yaml", []byte(text)))
		edits, err := do(edit.Design{File: file})
		if err != nil {
			t.Fatalf("%v in:\n%s", err, text)
		}
		text = source.Apply(text, edits)
	}
	return text
}

func addServer(d edit.Design) ([]source.Edit, error) {
	_, edits, err := d.AddNode("server", "Server")
	return edits, err
}

func TestTheFirstNodeFollowsTheVersion(t *testing.T) {
	for version, key := range map[string]string{"tosca_2_0": "service_template", "tosca_simple_yaml_1_3": "topology_template"} {
		before := "tosca_definitions_version: " + version + "\n"
		want := before + key + ":\n  node_templates:\n    server:\n      type: Server\n    server_2:\n      type: Server\n"
		if got := perform(t, before, addServer, addServer); got != want {
			t.Errorf("got:\n%s", got)
		}
	}
}

const design = `tosca_definitions_version: tosca_2_0
service_template:
  node_templates:
    a: { type: Server }
    b: { type: Server }
    app:
      type: App # ours
` + requirements

const requirements = `      requirements:
      - host: a # first
      - backup:
          node: a
          optional: true
`

func TestIntents(t *testing.T) {
	for name, c := range map[string]struct {
		do       intent
		replaces []string
	}{
		"connect": {
			func(d edit.Design) ([]source.Edit, error) { return d.Connect("app", "peer", "b") },
			[]string{"true\n", "true\n      - peer: b\n"},
		},
		"connect in flow style": {
			func(d edit.Design) ([]source.Edit, error) { return d.Connect("b", "peer", "a") },
			[]string{"b: { type: Server }", "b: { type: Server, requirements: [{ peer: a }] }"},
		},
		"retarget the long form": {
			func(d edit.Design) ([]source.Edit, error) {
				return d.Retarget("app", d.File.Service.Nodes[2].Requirements[1], "b")
			},
			[]string{"node: a", "node: b"},
		},
		"remove a node and what names it": {
			func(d edit.Design) ([]source.Edit, error) { return d.Remove([]string{"a"}, nil) },
			[]string{"    a: { type: Server }\n", "", requirements, ""},
		},
	} {
		if got, want := perform(t, design, c.do), strings.NewReplacer(c.replaces...).Replace(design); got != want {
			t.Errorf("%s gave:\n%s", name, got)
		}
	}
}
