package lsp

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"libretto/e2e/harness"
)

// BenchmarkKeystroke types in the middle of a file, and waits each time until that version has been checked.
func BenchmarkKeystroke(b *testing.B) {
	for _, nodes := range []int{100, 1000, 10000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			text := harness.Cells("2.0", nodes, 1)
			c := connect(b, map[string]string{"service.yaml": text})
			uri := c.uri("service.yaml")
			c.initialize()
			c.show(uri)
			before, _, _ := strings.Cut(text, fmt.Sprint("title: Machine ", nodes/2))
			at := object{"line": strings.Count(before, "\n"), "character": len("        title: ")}
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				c.tell("textDocument/didChange", object{"textDocument": object{"uri": uri, "version": len(times) + 2},
					"contentChanges": []object{{"range": object{"start": at, "end": at}, "text": "x"}}})
				c.ask("textDocument/hover", object{"textDocument": object{"uri": uri}, "position": object{"line": at["line"], "character": 9}}, nil)
				times = append(times, time.Since(start))
			}
			harness.ReportLatency(b, times, 95)
		})
	}
}
