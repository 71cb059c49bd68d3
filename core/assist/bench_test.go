package assist_test

import (
	"fmt"
	"strings"
	"testing"

	"libretto/core/assist"
	"libretto/core/load"
)

// Each question is the first after a keystroke, so it pays for its check and for the index.
func BenchmarkFirstQuestion(b *testing.B) {
	for _, nodes := range []int{100, 1000, 10000} {
		var text strings.Builder
		text.WriteString("tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:\n  node_templates:\n    server: { type: Compute }\n")
		for i := range nodes {
			fmt.Fprintf(&text, "    web%d:\n      type: WebServer\n      requirements:\n        - host: server\n", i)
		}
		files, offset := load.Memory{entry: []byte(text.String())}, text.Len()-3
		for _, question := range []struct {
			name string
			ask  func(*assist.Workspace) bool
		}{
			{"complete", func(w *assist.Workspace) bool { found, _ := w.Complete(entry, offset); return len(found) > 0 }},
			{"hover", func(w *assist.Workspace) bool { symbol, _ := w.At(entry, offset); return symbol != nil }},
			{"rename", func(w *assist.Workspace) bool {
				edits, _ := w.Rename(w.Declaration(assist.Node, "server"), "machine", nothingDeployed)
				return len(edits) == nodes+1
			}},
		} {
			b.Run(fmt.Sprint(question.name, "/", nodes), func(b *testing.B) {
				for b.Loop() {
					if !question.ask(workspace(files)) {
						b.Fatal("no answer")
					}
				}
			})
		}
	}
}
