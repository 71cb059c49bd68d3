package sandbox

import (
	"io"
	"strings"
	"syscall"
	"testing"

	"libretto/plugins/abi"
)

// BenchmarkOperation gives the sandbox's share of one operation: a fresh instance, its calls and its result.
func BenchmarkOperation(b *testing.B) {
	for extension, artifact := range map[string]string{"password": `{"length": 32, "alphabet": "abc"}`, "tmpl": "text"} {
		b.Run(extension, func(b *testing.B) {
			job := newBench(b).Job
			job.Request.Artifact, job.Request.Operation = "a."+extension, abi.Check
			job.OpenArtifact = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(artifact)), nil }
			run := func() {
				if _, err := builtin.Run(b.Context(), builtin.Handler(nil, []string{extension}), job); err != nil {
					b.Fatal(err)
				}
			}
			run()
			before := cpuMilliseconds()
			for b.Loop() {
				run()
			}
			b.ReportMetric((cpuMilliseconds()-before)/float64(b.N), "cpu-ms/op")
		})
	}
}

func cpuMilliseconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for a wrong argument
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
}
