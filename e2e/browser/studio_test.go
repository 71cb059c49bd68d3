// Package browser tests Libretto as its users meet it: the built program, driven through Chromium.
package browser

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"libretto/e2e/harness"
)

// A studio is a tab that is signed in to a server.
type studio struct {
	*harness.Tab
	t      testing.TB
	server *harness.Server
}

func start(t testing.TB, flags ...string) studio {
	t.Helper()
	server := harness.Serve(t, flags...)
	return studio{harness.Open(t, server.SignIn), t, server}
}

const editor = ".editor >> "

func card(name string) string { return fmt.Sprintf("[data-card=%q]", name) }

func labelled(label string) string { return fmt.Sprintf("[aria-label=%q]", label) }

func link(source, requirement, target string) string {
	return labelled(fmt.Sprintf("%s of %s is %s", requirement, source, target))
}

func (s studio) importFile(path string) {
	s.t.Helper()
	s.Find("button", "New project")
	s.Pick("input[type=file]", path)
	s.ready()
}

func (s studio) ready() {
	s.t.Helper()
	s.Find(".canvas[data-framed=true]", "")
	s.Find(".problems[aria-busy=false]", "")
}

func (s studio) reload() {
	s.t.Helper()
	s.Do(chromedp.Reload())
	s.ready()
}

// saved waits for the autosave, and gives the exact bytes of a file as the server has them.
func (s studio) saved(path string) string {
	s.t.Helper()
	s.Find("[data-save=saved]", "")
	data, err := base64.StdEncoding.DecodeString(harness.Call[string](s.Tab, `async path => {
		const reply = await fetch('api/v1/projects/' + location.hash.split('/')[2] + '/file?' + new URLSearchParams({ path, browser: localStorage.browserKey }))
		return new Uint8Array(await reply.arrayBuffer()).toBase64()
	}`, path))
	if err != nil {
		s.t.Fatal(err)
	}
	return string(data)
}

// awaitSaved waits until the server's copy of a file contains a text, and gives that copy.
func (s studio) awaitSaved(path, part string) (text string) {
	s.t.Helper()
	s.Until(fmt.Sprintf("%q in %s", part, path), func() bool {
		text = s.saved(path)
		return strings.Contains(text, part)
	})
	return text
}

// typeAfter types at the end of the editor's first line in view that contains a text.
func (s studio) typeAfter(line, keys string) {
	s.t.Helper()
	s.Click(editor+".cm-line", line)
	s.Type(kb.End + keys)
}

func (s studio) undo() { s.Type("z", chromedp.ModifierCtrl) }

// forgive takes the console's errors, which must all contain a text.
func (s studio) forgive(expected string) {
	s.t.Helper()
	for _, message := range s.TakeErrors() {
		if !strings.Contains(message, expected) {
			s.t.Errorf("console: %s", message)
		}
	}
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}
