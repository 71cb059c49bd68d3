package browser

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"libretto/e2e/harness"
)

// This file has what the benchmarks share. With $TRACES they leave traces: see harness.Tab.Trace.

// A design is a project to time: the text of its entry, and the files that this imports.
type design struct {
	name, text string
	imported   map[string]string
}

func cells(dialect string, nodes int) design {
	return design{name: fmt.Sprint(dialect, "-", nodes), text: harness.Cells(dialect, nodes, 1)}
}

// importing gives services of 100 nodes that import 100 files of types and, if $PROFILE names a file, that profile.
func importing(b *testing.B) []design {
	with := func(name, path string, files map[string]string) design {
		return design{name, harness.Cells("2.0", 100, 1) + "imports:\n- { url: " + path + ", namespace: other }\n", files}
	}
	designs := []design{with("files-100", "types/0.yaml", typeFiles(100))}
	if path := os.Getenv("PROFILE"); path != "" {
		designs = append(designs, with("profile-100", "profile/"+filepath.Base(path), filesBeside(b, path)))
	}
	return designs
}

// eachDesign opens each design, or else only the file that $DESIGN names, and gives the name of a node in its middle.
func eachDesign(b *testing.B, designs []design, run func(b *testing.B, s studio, node string)) {
	if path := os.Getenv("DESIGN"); path != "" {
		designs = []design{{name: filepath.Base(path), text: read(b, path)}}
	}
	for _, d := range designs {
		b.Run(d.name, func(b *testing.B) {
			_, templates, _ := strings.Cut(d.text, "node_templates:")
			nodes := regexp.MustCompile(`(?m)^    (\w+):\n      type:`).FindAllStringSubmatch(templates, -1)
			files := map[string]string{entry: d.text}
			maps.Copy(files, d.imported)
			s := start(b)
			s.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(s.server.URL+"/#/"+newProject(s.server, d.name, files)))
			s.ready()
			run(b, s, nodes[min(len(nodes)/2+5, len(nodes)-1)][1])
		})
	}
}

// typeFiles writes files of three node types each, which import one another as a tree.
func typeFiles(count int) map[string]string {
	files := map[string]string{}
	for i := range count {
		text := "tosca_definitions_version: tosca_2_0\nimports:\n"
		for child := 2*i + 1; child <= 2*i+2 && child < count; child++ {
			text += fmt.Sprintf("- %d.yaml\n", child)
		}
		text = strings.TrimSuffix(text, "imports:\n") + "node_types:\n"
		for _, kind := range []string{"Store", "Queue", "Gateway"} {
			text += fmt.Sprintf("  %s%d:\n    description: One of many.\n    properties:\n      title: { type: string }\n      port: { type: integer, default: %[2]d }\n", kind, i)
		}
		files[fmt.Sprintf("types/%d.yaml", i)] = text
	}
	return files
}

func filesBeside(b *testing.B, path string) map[string]string {
	paths, err := filepath.Glob(filepath.Join(filepath.Dir(path), "*.yaml"))
	if err != nil {
		b.Fatal(err)
	}
	files := map[string]string{}
	for _, path := range paths {
		files["profile/"+filepath.Base(path)] = read(b, path)
	}
	return files
}

// stopwatch times each key and click, from the event to the end of the frame in which what a selector matches has
// stopped being busy or, if it toggles, has come or gone.
const stopwatch = `(selector, toggles) => {
	const [outer, inner] = selector.split(' >> ')
	const root = inner ? document.querySelector(outer).shadowRoot : document
	const matches = () => !!root.querySelector(inner ?? outer)
	const shown = wanted => new Promise(resolve => new MutationObserver((_, observer) => {
		if (matches() !== wanted) return
		observer.disconnect()
		requestAnimationFrame(() => scheduler.postTask(resolve, { priority: 'user-blocking' }))
	}).observe(root, toggles ? { subtree: true, childList: true } : { subtree: true, attributeFilter: ['aria-busy'] }))
	for (const type of ['keydown', 'click']) {
		addEventListener(type, ({ timeStamp }) => window.lap = shown(!toggles || !matches()).then(() => performance.now() - timeStamp), true)
	}
}`

// timeEdits makes each of some edits in turn, with a pause before each, and times them until they are checked.
func (s studio) timeEdits(b *testing.B, pause time.Duration, edits ...func()) {
	harness.Call[any](s.Tab, stopwatch, ".problems[aria-busy=false]", false)
	s.timeLaps(b, pause, edits)
}

// timeToggles is timeEdits for edits that each make an element come or go.
func (s studio) timeToggles(b *testing.B, selector string, pause time.Duration, edits ...func()) {
	harness.Call[any](s.Tab, stopwatch, selector, true)
	s.timeLaps(b, pause, edits)
}

func (s studio) timeLaps(b *testing.B, pause time.Duration, edits []func()) {
	defer s.Trace(b)()
	var times []time.Duration
	main, all := s.BusyTime(), s.ProcessTime()
	for b.Loop() {
		for _, edit := range edits {
			time.Sleep(pause)
			edit()
			times = append(times, milliseconds(harness.Call[float64](s.Tab, `() => window.lap`)))
		}
	}
	b.ReportMetric((s.BusyTime()-main).Seconds()*1000/float64(len(times)), "main-cpu-ms/edit")
	b.ReportMetric((s.ProcessTime()-all).Seconds()*1000/float64(len(times)), "all-cpu-ms/edit")
	harness.ReportLatency(b, times, 95)
}

func milliseconds(count float64) time.Duration {
	return time.Duration(count * float64(time.Millisecond))
}
