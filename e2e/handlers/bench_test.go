package handlers_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"libretto/e2e/harness"
)

// BenchmarkOperations gives the processor time of one operation in a plugin, with all that "apply" does around it.
func BenchmarkOperations(b *testing.B) {
	const count = 1000
	for _, nodeType := range []string{"Password", "File"} {
		b.Run(nodeType, func(b *testing.B) {
			design := filepath.Join(b.TempDir(), "service.yaml")
			apply := func(count int) float64 {
				data := b.TempDir()
				text := fmt.Sprintf("%s    a: { type: %s, count: %d }\n", nodes, nodeType, count)
				if err := errors.Join(os.Symlink(cache, filepath.Join(data, "cache")), os.WriteFile(design, []byte(text), 0o600)); err != nil {
					b.Fatal(err)
				}
				cmd := exec.Command(harness.Binary(b), "apply", "s", design, "--yes", "--data", data)
				if printed, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, printed)
				}
				return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
			}
			apply(1) // compiles the plugin
			var seconds float64
			for b.Loop() {
				seconds += apply(count)
			}
			b.ReportMetric(seconds*1000/float64(count*b.N), "cpu-ms/operation")
		})
	}
}
