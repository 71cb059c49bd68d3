package harness

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/io"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"
)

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
