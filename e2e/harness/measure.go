package harness

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"testing"
	"time"
)

// Measure runs a program for each turn of a benchmark, and reports its CPU time and its peak of memory too.
func Measure(b *testing.B, program string, args ...string) {
	MeasureEach(b, func() *exec.Cmd { return exec.CommandContext(b.Context(), program, args...) })
}

// MeasureEach is Measure for a command that differs from turn to turn.
func MeasureEach(b *testing.B, next func() *exec.Cmd) {
	var peak int64
	var cpu time.Duration
	for b.Loop() {
		var complaints bytes.Buffer
		process := next()
		process.Stderr = &complaints
		if err := process.Run(); err != nil {
			b.Fatalf("%v: %.2000s", err, &complaints)
		}
		peak = max(peak, PeakMemory(process.ProcessState))
		cpu += process.ProcessState.UserTime() + process.ProcessState.SystemTime()
	}
	b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
}

// ReportLatency reports the median of some times, and another percentile of them, in milliseconds.
func ReportLatency(b *testing.B, times []time.Duration, percentile int) {
	slices.Sort(times)
	b.ReportMetric(times[(len(times)-1)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[(len(times)-1)*percentile/100].Seconds()*1000, fmt.Sprintf("p%d-ms", percentile))
}
