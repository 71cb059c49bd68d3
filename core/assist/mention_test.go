package assist

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"libretto/core/load"
)

func TestTheShortCutFindsTheSameMentions(t *testing.T) {
	paths, err := filepath.Glob("../studio/testdata/built/*.yaml")
	if len(paths) == 0 {
		t.Fatal("no files: ", err)
	}
	texts := map[string]string{"1.3": filtered}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(data)
	}
	for name, text := range texts {
		open := func() *Workspace {
			return &Workspace{Source: load.Memory{"s.yaml": []byte(text)}, Main: load.Options{Entry: "s.yaml"}, Files: func() []string { return []string{"s.yaml"} }}
		}
		meanings := func(w *Workspace, offset int) (all []string) {
			for m := range w.mentionsAt("s.yaml", offset) {
				for _, s := range m.scopes {
					all = slices.AppendSeq(all, s.names)
				}
			}
			return slices.Compact(slices.Sorted(slices.Values(all)))
		}
		whole := open()
		for _, m := range whole.mentionsOf(whole.viewOf("s.yaml")) {
			if m.span.File.Name != "s.yaml" {
				continue
			}
			if got, want := meanings(open(), m.span.Start), meanings(whole, m.span.Start); !slices.Equal(got, want) {
				t.Errorf("%s: %q at %d may be %v, want %v", name, m.text, m.span.Start, got, want)
			}
		}
	}
}

const filtered = `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    server:
      type: Compute
      capabilities: { host: { properties: { num_cpus: 2 } } }
    database:
      type: DBMS
      properties:
        port: { get_property: [ HOST, host, num_cpus ] }
      requirements:
      - host:
          node_filter:
            capabilities:
            - host: { properties: [ num_cpus: { equal: 2 } ] }
`
