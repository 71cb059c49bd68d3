package browser

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

// refused is what Chromium itself logs for each request to a server that is down.
const refused = "net::ERR_"

// awaitApplicationKept waits until the service worker could serve a reload.
func (s studio) awaitApplicationKept() {
	s.t.Helper()
	s.Until("the service worker", func() bool { return harness.Call[bool](s.Tab, `() => !!navigator.serviceWorker.controller`) })
}

func csarFile(t *testing.T, archive, path string) string {
	t.Helper()
	if out, err := exec.Command(harness.Binary(t), "csar", "verify", archive).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	out, err := exec.Command(harness.Binary(t), "csar", "cat", archive, path).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

const picture = "\x89PNG\x00\xff\xfe"

// shopArchive packs the shop with a binary file and a key of its own in TOSCA.meta.
func shopArchive(t *testing.T) string {
	t.Helper()
	dir, archive := t.TempDir(), filepath.Join(t.TempDir(), "shop.zip")
	for name, content := range map[string]string{
		shop: read(t, "testdata", shop), "logo.png": picture,
		"TOSCA.meta": "CSAR-Version: 2.0\nCreated-By: a test\nEntry-Definitions: shop.yaml\nOwner: sales\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if out, err := exec.Command(harness.Binary(t), "csar", "pack", dir, "-o", archive).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return archive
}

func TestWorkGoesOnWhileTheServerIsDown(t *testing.T) {
	s := start(t)
	s.importFile(shopArchive(t))
	s.awaitApplicationKept()
	s.Until("the copy of the binary file", func() bool {
		return harness.Call[bool](s.Tab, `async () => {
			const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result))
			if (!(await indexedDB.databases()).some(({ name }) => name === 'libretto-contents')) return false
			return await done((await done(indexedDB.open('libretto-contents'))).transaction('contents').objectStore('contents').count()) > 0
		}`)
	})
	s.server.Stop()

	s.typeAfter("tosca_2_0", " # typed alone"+kb.Enter+"stray: 1")
	s.Find(".problems", `no keyname "stray"`)
	s.Find(".notice", "kept in this browser")
	s.Screenshot("offline")
	s.reload()
	s.Find(".problems", `no keyname "stray"`)

	s.Click("a", "Projects")
	s.Find("h2", "Kept in this browser")
	s.Screenshot("projects")
	s.Click(".row-link", "shop")
	s.ready()
	s.Find("[data-save=failed]", "")

	// What another tab could not save is taken over once that tab is gone.
	other := studio{s.Another(), t, s.server}
	other.ready()
	other.typeAfter("data_types:", " # from a closed tab")
	other.Find("[data-save=failed]", "")
	other.Click("a", "Projects")
	other.Find("h2", "Kept in this browser")
	s.Find(editor+".cm-line", "# from a closed tab")

	offline := s.Download("button", "Download CSAR")
	if !strings.Contains(csarFile(t, offline, shop), "# typed alone") || csarFile(t, offline, "logo.png") != picture {
		t.Error("the CSAR lacks the edit or the binary file")
	}

	s.server.Start()
	s.awaitSaved(shop, "# typed alone")
	if read(t, s.Download("button", "Download CSAR")) != read(t, offline) {
		t.Error("the server packs other bytes than the browser did")
	}
	s.forgive(refused)
	other.forgive(refused)
}

func TestTwoEditorsNeverOverwriteEachOther(t *testing.T) {
	first := start(t)
	original := read(t, "testdata", shop)
	first.importFile(write(t, shop, original))
	second := studio{first.Another(), t, first.server}
	second.ready()
	// apart has both edit with no news of the other, and then save.
	apart := func(firstLine, firstKeys, secondLine, secondKeys string) {
		first.server.Stop()
		first.typeAfter(firstLine, firstKeys)
		second.typeAfter(secondLine, secondKeys)
		first.Find("[data-save=failed]", "")
		second.Find("[data-save=failed]", "")
		first.server.Start()
		first.Type("s", chromedp.ModifierCtrl)
		second.Type("s", chromedp.ModifierCtrl)
	}

	t.Log("different lines of one file merge, and undo takes back only one's own")
	apart("tosca_2_0", " # first", "data_types:", " # second")
	first.Find(editor+".cm-line", "# second")
	second.Find(editor+".cm-line", "# first")
	for len(first.Texts(labelled("Undo")+":enabled")) > 0 {
		first.Click(labelled("Undo"), "")
	}
	merged := strings.Replace(original, "data_types:", "data_types: # second", 1)
	second.awaitExactly(shop, merged)
	second.Until("the undo to arrive", func() bool { return !strings.Contains(strings.Join(second.Texts(editor+".cm-line"), ""), "# first") })

	t.Log("the same line is a conflict for whoever saves last")
	apart("Size:", " # one", "Size:", " # two")
	winner, loser, theirs := first, second, "# one"
	first.Until("the conflict", func() bool {
		if len(first.Texts("[data-save=conflict]")) > 0 {
			winner, loser, theirs = second, first, "# two"
		}
		return len(loser.Texts("[data-save=conflict]")) > 0
	})
	if got := winner.saved(shop); got != strings.Replace(merged, "Size:", "Size: "+theirs, 1) {
		t.Fatalf("the conflict was saved over:\n%s", got)
	}
	loser.reload()
	loser.Click("button", "Review")
	loser.Find("[data-side=theirs] mark", theirs)
	loser.Click("label", "Take theirs")
	loser.Screenshot("conflict")
	loser.Audit("the conflict")
	loser.Click("button", "Merge and save")
	loser.Find(editor+".cm-line", theirs)
	loser.Click(labelled("Undo"), "")
	winner.Find(editor+".cm-line", map[string]string{"# one": "# two", "# two": "# one"}[theirs])
	for _, s := range []studio{first, second} {
		for _, message := range s.TakeErrors() {
			if !strings.Contains(message, refused) && !strings.Contains(message, "409") { // both may save in the same instant
				t.Errorf("console: %s", message)
			}
		}
	}
}

func TestASaveWhoseAnswerIsLostIsNoConflict(t *testing.T) {
	s := start(t)
	original := read(t, "testdata", shop)
	s.importFile(write(t, shop, original))
	typed := "tosca_2_0"
	// The server takes the next save, and then seems to be down to this tab until the test says otherwise.
	loseAnswer := func(tab studio) {
		harness.Call[bool](tab.Tab, `() => {
			const real = window.real ??= fetch
			window.down = undefined
			window.fetch = async (url, options) => {
				const reply = window.down || await real(url, options)
				if (window.down ??= url.includes('/revisions?') && options.method === 'POST' || undefined) throw new TypeError('lost')
				return reply
			}
			return true
		}`)
		tab.typeAfter(typed, " # one")
		tab.Find("[data-save=failed]", "")
		tab.Type(" two")
		tab.Until("the backup", func() bool {
			return harness.Call[bool](tab.Tab, `() => dispatchEvent(new Event('beforeunload', { cancelable: true }))`)
		})
		typed += " # one two"
	}
	saved := func() { s.awaitExactly(shop, strings.Replace(original, "tosca_2_0", typed, 1)) }

	loseAnswer(s)
	harness.Call[bool](s.Tab, `() => window.down = false`)
	s.Type("s", chromedp.ModifierCtrl)
	saved()

	t.Log("after a reload")
	loseAnswer(s)
	s.reload()
	saved()

	t.Log("in another tab, once that one is closed")
	other := studio{s.Another(), t, s.server}
	other.ready()
	loseAnswer(other)
	other.Do(chromedp.Navigate("about:blank"))
	s.Find(editor+".cm-line", typed)
	saved()
}

func TestWhatCannotBeSavedIsNotPromised(t *testing.T) {
	s := start(t)
	s.Find("button", "New project")
	s.Pick("input[type=file]", write(t, shop, read(t, "testdata", shop)+"# caf\xe9\n"))
	s.Click("button", "Convert from Windows-1252")
	s.awaitSaved(shop, "# café\n")

	s.Click("button", "Files")
	s.Click("button", "New")
	s.Type("._notes" + kb.Enter)
	s.Find("dialog", "reserved for metadata")
	s.Click("dialog button", "Cancel")

	harness.Call[bool](s.Tab, `async () => (await fetch('api/v1/projects/' + location.hash.split('/')[2] + '?browser=' + localStorage.browserKey, { method: 'DELETE' })).ok`)
	s.Click(editor+".cm-line", "")
	s.Type(kb.Home, chromedp.ModifierCtrl)
	s.typeAfter("tosca_2_0", " # too late")
	s.Find("[data-save=deleted]", "")
	s.Until("the backup", func() bool {
		return harness.Call[bool](s.Tab, `() => dispatchEvent(new Event('beforeunload', { cancelable: true }))`)
	})
	s.reload()
	s.Click("button", "Save as a new project")
	s.awaitSaved(shop, "# too late")
	s.forgive("404")
}

// restoreFirst edits the shop, reads that edit in the history, and restores the revision before it.
func (s studio) restoreFirst() {
	s.t.Helper()
	s.typeAfter("tosca_2_0", " # later")
	s.Click(labelled("History"), "")
	s.Find(".difference [data-sign='+']", "# later")
	s.Screenshot("history")
	s.Audit("the history")
	s.Click("[data-revision='1']", "")
	s.Click("button", "What restoring would change")
	s.Find(".difference [data-sign='−']", "# later")
	s.Click("button", "Restore #1")
	s.Click(labelled("History"), "")
	s.Find(".revision", "Restored #1")
	s.Click("dialog button", "Close")
}

func TestHistoryShowsAndRestores(t *testing.T) {
	s := start(t)
	original := "\uFEFF" + strings.ReplaceAll(read(t, "testdata", shop), "\n", "\r\n")
	s.importFile(write(t, shop, original))
	s.restoreFirst()
	s.awaitExactly(shop, original)
	s.Click(labelled("Undo"), "")
	s.awaitSaved(shop, "# later")
}

func TestTheStaticSiteNeedsNoServer(t *testing.T) {
	dir := filepath.Join(harness.Root(), "bin", "site")
	if _, err := os.Stat(dir); err != nil {
		t.Fatalf("%v: run make bin/site/index.html", err)
	}
	host := httptest.NewServer(http.StripPrefix("/some/folder", http.FileServer(http.Dir(dir))))
	t.Cleanup(host.Close)
	s := studio{Tab: harness.Open(t, host.URL+"/some/folder/"), t: t}

	s.Find("[data-example=static-site]", "")
	s.Screenshot("projects")
	s.Click("[data-example=static-site]", "")
	s.ready()
	s.Find(".problems", "No problems")
	s.Click("a", "Projects")
	s.Click("button", "New project")
	s.Type("Empty" + kb.Enter)
	s.Find(editor+".cm-line", "node_templates")
	s.Click("a", "Projects")

	s.importFile(shopArchive(t))
	s.restoreFirst()
	s.typeAfter("tosca_2_0", " # no server")
	s.Click(card("server")+" .card-head", "")
	s.clickWord("server:", "server")
	s.Type(kb.F2)
	s.Fill("dialog input", "machine"+kb.Enter)
	s.Find(card("machine"), "")
	s.Find("[data-save=saved]", "")
	s.reload()
	archive := s.Download("button", "Download CSAR")
	got := csarFile(t, archive, shop)
	if !strings.Contains(got, "# no server") || !strings.Contains(got, "renamed_from: server") ||
		csarFile(t, archive, "logo.png") != picture || !strings.Contains(csarFile(t, archive, "TOSCA.meta"), "Owner: sales") {
		t.Errorf("the CSAR lacks something:\n%s", got)
	}
	for _, request := range s.TakeRequests() {
		if !strings.Contains(request, host.URL) && !strings.Contains(request, " data:") || strings.Contains(request, "/api/") {
			t.Errorf("the site asked for %s", request)
		}
	}
}
