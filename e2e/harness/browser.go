package harness

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// patience is how long anything may take before the test gives up. No test asserts on speed.
const patience = 45 * time.Second

// A Tab is a page in a headless Chromium of its own. Its methods end the test if they fail.
type Tab struct {
	t         testing.TB
	ctx       context.Context
	downloads string
	timing    sync.Once

	mu       sync.Mutex
	errors   []string
	requests []string
}

// Open starts Chromium, which is $CHROMIUM or else found on PATH, and visits an address. When the test ends, it
// fails if the console holds errors that were not taken.
func Open(t testing.TB, address string) *Tab {
	t.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatalf("%v: install Chromium, or set CHROMIUM to its path", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root otherwise
	}
	// A Chromium that is killed leaves its temporary files. t.TempDir is too long a path for its socket.
	temporary, err := os.MkdirTemp("", "chromium") //nolint:usetesting // see above
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(temporary) })
	options = append(options, chromedp.Env("TMPDIR="+temporary))
	downloads := t.TempDir()
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	tab := newTab(allocator, t, downloads)
	_, err = chromedp.CallBrowser(tab.ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: downloads})
	tab.check(err)
	tab.Do(chromedp.Navigate(address))
	if strings.Contains(address, "/signin?") { // the web app signs in once it has loaded
		tab.Until("the sign-in", func() bool { return Call[bool](tab, `() => 'session' in localStorage`) })
	}
	return tab
}

// Another opens the same address in another window of the same browser.
func (tab *Tab) Another() *Tab {
	tab.t.Helper()
	other := newTab(tab.ctx, tab.t, tab.downloads, chromedp.WithNewWindow(true))
	other.Do(chromedp.Navigate(Run(tab, chromedp.Location())))
	return other
}

func newTab(parent context.Context, t testing.TB, downloads string, options ...chromedp.ContextOption) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, options...)
	t.Cleanup(closeTab)
	tab := &Tab{t: t, ctx: ctx, downloads: downloads}

	// The first action starts the browser, which lives as long as that action's context.
	tab.check(chromedp.Do(ctx))
	tab.watch()
	t.Cleanup(func() {
		if errors := tab.TakeErrors(); len(errors) > 0 {
			t.Errorf("the console has errors:\n%s", strings.Join(errors, "\n"))
		}
		if t.Failed() {
			tab.Screenshot("failed")
		}
	})
	tab.Do(chromedp.EmulateViewport(1440, 900))
	return tab
}

func (tab *Tab) watch() {
	note := func(list *[]string, text string) {
		tab.mu.Lock()
		defer tab.mu.Unlock()
		*list = append(*list, text)
	}
	console, requests := chromedp.Console(tab.ctx), chromedp.Events(tab.ctx, network.RequestWillBeSent)
	go func() {
		for message, err := range console {
			if err == nil && (message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleException) {
				note(&tab.errors, message.Text+" "+message.URL)
			}
		}
	}()
	go func() {
		for event, err := range requests {
			if err == nil {
				note(&tab.requests, event.Request.Method+" "+event.Request.URL)
			}
		}
	}()
}

func (tab *Tab) take(list *[]string) []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	taken := slices.Clone(*list)
	*list = nil
	return taken
}

// TakeErrors gives the errors that the console has shown since the last call.
func (tab *Tab) TakeErrors() []string { return tab.take(&tab.errors) }

// TakeRequests gives the method and address of each request that the page has made since the last call.
func (tab *Tab) TakeRequests() []string { return tab.take(&tab.requests) }

func (tab *Tab) check(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatal(err)
	}
}

// Run runs an action in a tab and gives its result.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	tab.check(err)
	return result
}

// Do runs actions in order.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	Run(tab, chromedp.Steps(actions...))
}

// Until waits for a condition to hold.
func (tab *Tab) Until(what string, holds func() bool) {
	tab.t.Helper()
	poll(tab.t, what, patience, 25*time.Millisecond, holds)
}

// Download clicks something that downloads a file, and gives the path of that file.
func (tab *Tab) Download(selector, label string) string {
	tab.t.Helper()
	tab.Click(selector, label)
	var name string
	tab.Until("the download", func() bool {
		entries, err := os.ReadDir(tab.downloads)
		tab.check(err)
		if len(entries) != 1 {
			return false
		}
		name = entries[0].Name()
		return !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, ".crdownload")
	})
	path := filepath.Join(tab.t.TempDir(), name)
	tab.check(os.Rename(filepath.Join(tab.downloads, name), path))
	return path
}

// Screenshot saves a picture in the directory $SCREENSHOTS, if that is set.
func (tab *Tab) Screenshot(name string) {
	tab.t.Helper()
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		tab.Do(chromedp.Sleep(300 * time.Millisecond)) // for transitions
		name = strings.ReplaceAll(tab.t.Name(), "/", "-") + "-" + name + ".png"
		tab.check(os.WriteFile(filepath.Join(dir, name), Run(tab, chromedp.CaptureScreenshot()), 0o644))
	}
}

// ClearCache empties the browser's cache of downloads.
func (tab *Tab) ClearCache() {
	tab.t.Helper()
	_, err := chromedp.Call(tab.ctx, network.ClearBrowserCache, struct{}{})
	tab.check(err)
}
