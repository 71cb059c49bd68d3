package browser

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

// timeLoads times a page from the start of the navigation until a script says that it is ready: in a browser that has
// nothing of the application, and again in one that has shown the page. Both are signed in.
func timeLoads(b *testing.B, fresh func() *harness.Tab, used *harness.Tab, ready string) {
	address := harness.Run(used, chromedp.Location())
	measure := func(b *testing.B, next func() *harness.Tab) {
		var times []time.Duration
		var cpu time.Duration
		for b.Loop() {
			tab := next()
			before := tab.ProcessTime()
			tab.Do(chromedp.Navigate(address))
			times = append(times, milliseconds(harness.Call[float64](tab, `async () => {
				while (!(`+ready+`)) await new Promise(requestAnimationFrame)
				return performance.now()
			}`)))
			cpu += tab.ProcessTime() - before
			tab.Do(chromedp.Navigate("about:blank"))
		}
		b.ReportMetric(cpu.Seconds()*1000/float64(len(times)), "all-cpu-ms/load")
		harness.ReportLatency(b, times, 100)
	}
	b.Run("cached", func(b *testing.B) {
		used.Do(chromedp.Navigate("about:blank"))
		defer used.Trace(b)()
		measure(b, func() *harness.Tab { return used })
	})
	b.Run("first", func(b *testing.B) {
		measure(b, func() *harness.Tab {
			tab := fresh()
			tab.Find(".bar", "")
			tab.Do(chromedp.Navigate("about:blank"))
			tab.ClearCache()
			return tab
		})
	})
}

// BenchmarkLoad times a project until its checked picture is shown.
func BenchmarkLoad(b *testing.B) {
	eachDesign(b, []design{cells("1.3", 10), cells("2.0", 10)}, func(b *testing.B, s studio, _ string) {
		s.awaitApplicationKept()
		fresh := func() *harness.Tab { return harness.Open(b, s.server.SignIn) }
		timeLoads(b, fresh, s.Tab, `document.querySelector('.canvas[data-framed=true] :is([data-card], .sketch.cards)')`)
	})
}

// BenchmarkForm times a template user's form: until it can be filled in, until a mistake that is typed at once is
// marked, and from a key to the mark's coming or going.
func BenchmarkForm(b *testing.B) {
	server := harness.Serve(b)
	page := "#/catalog/" + publishText(server, "Wiki", read(b, "testdata", "wiki.yaml")) + "/order"
	user := server.AddUser("customer", "user", "Main")
	fresh := func() *harness.Tab { return user.Open("#/account") }
	box, mark := formRow("editors")+"input", formRow("editors")+".field-error"
	open := func() *harness.Tab {
		tab := user.Open(page)
		tab.Fill(box, "55")
		tab.Find(mark, "")
		return tab
	}
	b.Run("shown", func(b *testing.B) { timeLoads(b, fresh, open(), fmt.Sprintf("document.querySelector(%q)", box)) })
	b.Run("checked", func(b *testing.B) {
		timeLoads(b, fresh, open(), fmt.Sprintf(`(box => {
			if (box && box !== document.activeElement) box.focus(), box.select(), document.execCommand('insertText', false, '55')
			return document.querySelector(%q)
		})(document.querySelector(%q))`, mark, box))
	})
	b.Run("key", func(b *testing.B) {
		s := studio{open(), b, server}
		s.timeToggles(b, mark, betweenKeys, s.presses(kb.Backspace+"5"+kb.Backspace+"5")...)
	})
}

// BenchmarkCatalog times the first page of a catalog of 200 services.
func BenchmarkCatalog(b *testing.B) {
	server, text := harness.Serve(b, "--rate-limit", "0"), read(b, "testdata", "wiki.yaml")
	for i := range 200 {
		publishText(server, fmt.Sprint("Wiki ", i), text)
	}
	user := server.AddUser("customer", "user", "Main")
	tab := user.Open("#/catalog")
	tab.Find(".service-tile", "")
	timeLoads(b, func() *harness.Tab { return user.Open("#/account") }, tab, `document.querySelector('.service-tile')`)
}

// BenchmarkCoreSize compresses the WebAssembly core as a release does.
func BenchmarkCoreSize(b *testing.B) {
	const script = `const params = { [zlib.constants.BROTLI_PARAM_LGWIN]: zlib.constants.BROTLI_MAX_WINDOW_BITS }
		console.log(zlib.brotliCompressSync(fs.readFileSync(process.argv[1]), { params }).length)`
	printed, err := exec.Command("node", "-e", script, filepath.Join(harness.Root(), "bin", "core.wasm")).Output()
	var size float64
	if err == nil {
		_, err = fmt.Sscan(string(printed), &size)
	}
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() { // the size is the same each time, and slow to find
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(size/1e6, "brotli-MB")
}
