package harness

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/io"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"
)

// BusyTime gives the processor time that the page's main thread has used since the first call.
func (tab *Tab) BusyTime() time.Duration {
	tab.t.Helper()
	tab.timing.Do(func() {
		_, err := chromedp.Call(tab.ctx, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
		tab.check(err)
	})
	result, err := chromedp.Call(tab.ctx, performance.GetMetrics, struct{}{})
	tab.check(err)
	task := slices.IndexFunc(result.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })
	return time.Duration(result.Metrics[task].Value * float64(time.Second))
}

// ProcessTime gives the processor time that the browser's present processes have used.
func (tab *Tab) ProcessTime() (sum time.Duration) {
	tab.t.Helper()
	result, err := chromedp.CallBrowser(tab.ctx, systeminfo.GetProcessInfo, cdp.Empty{})
	tab.check(err)
	for _, process := range result.ProcessInfo {
		sum += time.Duration(process.CPUTime * float64(time.Second))
	}
	return sum
}

var traced = []string{"toplevel", "devtools.timeline", "v8.wasm", "disabled-by-default-devtools.timeline", "disabled-by-default-v8.cpu_profiler"}

// Trace records what the browser does until stop is called, if $TRACES names a directory. It leaves a file there
// that the Performance panel of Chromium's developer tools opens.
func (tab *Tab) Trace(t testing.TB) (stop func()) {
	dir := os.Getenv("TRACES")
	if dir == "" {
		return func() {}
	}
	_, err := chromedp.Call(tab.ctx, tracing.Start, tracing.StartParams{TransferMode: tracing.StartTransferModeReturnAsStream,
		TraceConfig: &tracing.TraceConfig{IncludedCategories: traced}})
	tab.check(err)
	return func() {
		completions := chromedp.Events(tab.ctx, tracing.TracingComplete)
		_, err := chromedp.Call(tab.ctx, tracing.End, cdp.Empty{})
		tab.check(err)
		var trace []byte
		for complete, err := range completions {
			tab.check(err)
			for part := (io.ReadResult{}); !part.EOF; trace = append(trace, part.Data...) {
				part, err = chromedp.Call(tab.ctx, io.Read, io.ReadParams{Handle: complete.Stream})
				tab.check(err)
			}
			break
		}
		tab.check(os.WriteFile(filepath.Join(dir, strings.ReplaceAll(t.Name(), "/", "-")+".json"), trace, 0o644))
	}
}
