package browser

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

// eachDesign opens a generated service of each size in both dialects, or else the file that $DESIGN names.
func eachDesign(b *testing.B, run func(b *testing.B, s studio, nodes []string), sizes ...int) {
	open := func(name, text string) {
		b.Run(name, func(b *testing.B) {
			_, templates, _ := strings.Cut(text, "node_templates:")
			var nodes []string
			for _, match := range regexp.MustCompile(`(?m)^    (\w+):\n      type:`).FindAllStringSubmatch(templates, -1) {
				nodes = append(nodes, match[1])
			}
			s := start(b)
			s.importFile(write(b, "service.yaml", text))
			run(b, s, nodes)
		})
	}
	if path := os.Getenv("DESIGN"); path != "" {
		open(filepath.Base(path), read(b, path))
		return
	}
	for _, size := range sizes {
		for _, dialect := range []string{"1.3", "2.0"} {
			open(fmt.Sprint(dialect, "/", size), harness.Cells(dialect, size, 1))
		}
	}
}

// visit selects a node that is too far down to be in the search's list.
func (s studio) visit(node string) {
	s.Click(labelled("Find a node or a command"), "")
	s.Type(node + kb.Enter)
	s.Find(".canvas[data-distance=near] .selected > "+card(node), "")
}

// stopwatch times each key and click, from the event to the end of the frame that shows the edit as checked.
const stopwatch = `() => {
	const problems = document.querySelector('.problems')
	const checked = () => new Promise(resolve => new MutationObserver((_, observer) => {
		if (problems.ariaBusy !== 'false') return
		observer.disconnect()
		requestAnimationFrame(() => scheduler.postTask(resolve, { priority: 'user-blocking' }))
	}).observe(problems, { attributeFilter: ['aria-busy'] }))
	for (const type of ['keydown', 'click']) {
		addEventListener(type, ({ timeStamp }) => window.lap = checked().then(() => performance.now() - timeStamp), true)
	}
}`

// timeEdits makes each of some edits in turn, with a pause before each, and reports their times.
func (s studio) timeEdits(b *testing.B, pause time.Duration, edits ...func()) {
	harness.Call[any](s.Tab, stopwatch)
	defer s.Trace(b)()
	var times []time.Duration
	before := s.BusyTime()
	for b.Loop() {
		for _, edit := range edits {
			time.Sleep(pause)
			edit()
			times = append(times, milliseconds(harness.Call[float64](s.Tab, `() => window.lap`)))
		}
	}
	b.ReportMetric((s.BusyTime()-before).Seconds()*1000/float64(len(times)), "main-cpu-ms/edit")
	harness.ReportLatency(b, times, 95)
}

func milliseconds(count float64) time.Duration {
	return time.Duration(count * float64(time.Millisecond))
}

// BenchmarkKeystroke misspells the type of a node letter by letter, and takes that back. Each key changes both the
// diagnostics and the picture, and brings completion.
func BenchmarkKeystroke(b *testing.B) {
	eachDesign(b, func(b *testing.B, s studio, nodes []string) {
		node := nodes[len(nodes)/2+5]
		s.visit(node)
		s.typeAfter(node+":", kb.ArrowDown+kb.End)
		var keys []func()
		for _, key := range "wrong" + strings.Repeat(kb.Backspace, 5) {
			keys = append(keys, func() { s.Type(string(key)) })
		}
		s.timeEdits(b, 120*time.Millisecond, keys...)
	}, 100, 1000)
}

// BenchmarkCanvasEdit adds a node from the palette, duplicates it, and deletes the copy.
func BenchmarkCanvasEdit(b *testing.B) {
	eachDesign(b, func(b *testing.B, s studio, nodes []string) {
		s.visit(nodes[len(nodes)/2+5])
		entry := s.Find(".palette-entry", "")
		onCanvas := func(key string, modifiers ...chromedp.Modifier) func() {
			return func() {
				harness.Call[any](s.Tab, `() => document.querySelector('.canvas').focus()`)
				s.Type(key, modifiers...)
			}
		}
		add := func() { s.Do(chromedp.MouseClickXY(entry.X, entry.Y)) }
		s.timeEdits(b, 400*time.Millisecond, add, onCanvas("d", chromedp.ModifierCtrl), onCanvas(kb.Delete))
	}, 1000)
}

// BenchmarkCoreSize compresses the WebAssembly core as a release does.
func BenchmarkCoreSize(b *testing.B) {
	const script = `console.log(zlib.brotliCompressSync(fs.readFileSync(process.argv[1])).length)`
	var size float64
	for b.Loop() {
		printed, err := exec.Command("node", "-e", script, filepath.Join(harness.Root(), "bin", "core.wasm")).Output()
		if err == nil {
			_, err = fmt.Sscan(string(printed), &size)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(size/1e6, "brotli-MB")
}

// BenchmarkLoad times a project from the start of the navigation to its checked picture: in a browser that has
// nothing of the application, and again in the same one.
func BenchmarkLoad(b *testing.B) {
	load := func(tab *harness.Tab, address string) time.Duration {
		tab.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
		return milliseconds(harness.Call[float64](tab, `async () => {
			while (!document.querySelector('.canvas[data-framed=true] [data-card]')) await new Promise(requestAnimationFrame)
			return performance.now()
		}`))
	}
	eachDesign(b, func(b *testing.B, s studio, _ []string) {
		address := harness.Run(s.Tab, chromedp.Location())
		b.Run("first", func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				tab := harness.Open(b, s.server.SignIn)
				tab.Find("button", "New project")
				tab.Do(chromedp.Navigate("about:blank"))
				tab.ClearCache()
				times = append(times, load(tab, address))
				tab.Do(chromedp.Navigate("about:blank"))
			}
			harness.ReportLatency(b, times, 100)
		})
		b.Run("cached", func(b *testing.B) {
			s.awaitApplicationKept()
			defer s.Trace(b)()
			var times []time.Duration
			for b.Loop() {
				times = append(times, load(s.Tab, address))
			}
			harness.ReportLatency(b, times, 100)
		})
	}, 10)
}
