package browser

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

// shops writes a service of ten nodes for each shop. Every fifth shop takes the payments of the next four.
func shops(t testing.TB, count int) string {
	types, err := os.ReadFile("testdata/store/types.yaml")
	if err != nil {
		t.Fatal(err)
	}
	const shop = `    balancer_#: { type: LoadBalancer, requirements: [ backend: site_#, backend: admin_# ] }
    web_server_#: { type: Server }
    site_#: { type: WebApp, requirements: [ host: web_server_#, service: orders_# ] }
    admin_#: { type: WebApp, requirements: [ host: web_server_#, service: payments_@ ] }
    app_server_#: { type: Server }
    orders_#: { type: Application, requirements: [ host: app_server_#, database: database_# ] }
    payments_#: { type: Application, requirements: [ host: app_server_#, database: database_# ] }
    data_server_#: { type: Server, requirements: [ storage: disk_# ] }
    database_#: { type: Database, requirements: [ host: data_server_# ] }
    disk_#: { type: Volume }
`
	var text strings.Builder
	text.WriteString(string(types) + "\nservice_template:\n  node_templates:\n")
	for i := range count {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i-i%5)).Replace(shop))
	}
	return text.String()
}

func TestALargeFileOpensTidy(t *testing.T) {
	s := start(t)
	s.importFile(write(t, "Shops.yaml", shops(t, 20)))
	s.checkTidy(200)
	s.Click(".legend button", "Flat")
	s.Find(".legend [aria-pressed=true]", "Flat")
	s.checkTidy(200)
	s.Type("/disk_17" + kb.Enter)
	s.Find(".canvas[data-distance=near] .selected > "+card("disk_17"), "")
}

// TestPictures only saves screenshots, also of the file that $PICTURE_OF names, if any.
func TestPictures(t *testing.T) {
	if os.Getenv("SCREENSHOTS") == "" {
		t.Skip("SCREENSHOTS is not set")
	}
	s := openStore(t)
	shoot := func(name string) {
		for _, size := range [][2]int64{{1280, 720}, {1920, 1080}} {
			s.Do(chromedp.EmulateViewport(size[0], size[1]))
			s.reload()
			if name == "10" {
				s.Click(head("balancer"), "")
			}
			s.Screenshot(fmt.Sprint(name, "-", size[0]))
		}
		s.Click("a", "Projects")
	}
	shoot("10")
	s.Click("button", "New project")
	s.Type("My service" + kb.Enter)
	s.ready()
	shoot("new")
	s.importFile(write(t, "Shops.yaml", shops(t, 20)))
	shoot("200")
	if path := os.Getenv("PICTURE_OF"); path != "" {
		s.importFile(path)
		shoot("given")
	}
}

// BenchmarkCanvas measures the median time of a frame while 1,000 nodes are panned and one is dragged.
func BenchmarkCanvas(b *testing.B) {
	server := harness.Serve(b)
	tab := harness.Open(b, server.SignIn)
	path := b.TempDir() + "/shops.yaml"
	if err := os.WriteFile(path, []byte(shops(b, 100)), 0o644); err != nil {
		b.Fatal(err)
	}
	tab.Find("button", "New project")
	tab.Pick("input[type=file]", path)
	tab.Find(".canvas[data-framed=true]", "")

	const frames = `async (selector, drag) => {
		const element = document.querySelector(selector), { x, y } = element.getBoundingClientRect(), times = []
		const mouse = (type, i) => ['pointer', 'mouse'].forEach(kind => element.dispatchEvent(new PointerEvent(kind + type,
			{ bubbles: true, view: window, isPrimary: true, pointerId: 1, buttons: 1, clientX: x + 2 + i % 20, clientY: y + 2 })))
		if (drag) mouse('down', 0)
		for (let i = 0, last = await new Promise(requestAnimationFrame); i < 60; i++) {
			if (drag) mouse('move', i)
			else element.dispatchEvent(new WheelEvent('wheel', { bubbles: true, cancelable: true, view: window, deltaX: i < 30 ? 12 : -12 }))
			const now = await new Promise(requestAnimationFrame)
			times.push(now - last)
			last = now
		}
		if (drag) mouse('up', 0)
		return times
	}`
	measure := func(name, selector string, drag bool) {
		b.Run(name, func(b *testing.B) {
			var times []float64
			before := tab.BusyTime()
			for b.Loop() {
				times = append(times, harness.Call[[]float64](tab, frames, selector, drag)...)
			}
			b.ReportMetric((tab.BusyTime()-before).Seconds()*1000/float64(len(times)), "cpu-ms/frame")
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2], "ms/frame")
			b.ReportMetric(times[len(times)*95/100], "p95-ms/frame")
		})
	}
	measure("all-in-view/pan", ".react-flow__pane", false)
	measure("all-in-view/drag", card("balancer_50"), true)
	tab.Type("/balancer_50" + kb.Enter)
	tab.Find(".canvas[data-distance=near] "+card("balancer_50"), "")
	measure("close-up/pan", ".react-flow__pane", false)
	measure("close-up/drag", card("balancer_50"), true)
	for range 10 {
		tab.Click(labelled("Zoom out"), "")
		tab.Find(card("balancer_50"), "")
	}
	measure("between/pan", ".react-flow__pane", false)
	measure("between/drag", card("balancer_50"), true)
}
