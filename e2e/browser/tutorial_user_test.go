package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// Each step of docs/tutorial-user.md, in its order. All that the page sets in bold must be seen on the way.
func TestTheUsersTutorial(t *testing.T) {
	server := harness.Serve(t)
	libretto := func(args ...string) string {
		t.Helper()
		printed, err := exec.Command(harness.Binary(t), append(args, "--data", server.Data)...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, printed)
		}
		return string(printed)
	}
	publish := []string{"publish", "Static site", filepath.Join(harness.Root(), "examples", "static-site")}
	libretto(publish...)
	s := studio{server.AddUser("customer", "user", "Main").Open(""), t, server}
	var seen strings.Builder
	see := func(selector, label string) {
		t.Helper()
		s.Find(selector, label)
		seen.WriteString(harness.Call[string](s.Tab, `() => document.body.innerText`))
	}
	press := func(selector, label string) {
		t.Helper()
		see(selector, label)
		s.Click(selector, label)
	}

	press("nav a", "Catalog")
	press(".tile a", "Static site")
	press("a.button", "Set up")
	s.Fill(formRow(`""`)+"input", "club")
	s.Fill(formRow("title")+"input", "Chess club")
	s.Fill(formRow("port")+"input", "80")
	see(formRow("port")+".field-error", "Must be at least 1024")
	s.Fill(formRow("port")+"input", "9443")
	press("button", "Review")
	see("[data-line=title]", "Chess club")
	press("button.primary", "Set up")
	see("[data-status=ready]", "Ready")
	see("[data-output=address]", "https://localhost:9443/")

	press("a.button", "Change")
	s.Fill(formRow("title")+"input", "Chess and go club")
	press("button", "Review")
	see(".harmless", "Nothing is replaced or deleted")
	press("button.primary", "Apply")
	see(".history li:first-child", "Chess and go club")
	see("[data-status=ready]", "")

	libretto(append(publish, "--notes", "A second edition.")...)
	press("nav a", "My services")
	see(".rows li", "version 2 is available")
	press(".row-link", "club")
	press(".offer a", "See what is new")
	see(".order-form", "A second edition.")
	press("button", "Review")
	press("button.primary", "Upgrade")
	see(".progress", "The upgrade finished")
	see("[data-setting=title]", "Chess and go club")

	archive := s.Download("[data-option='Take it with you'] a", "Download")
	if inputs := libretto("csar", "cat", archive, "inputs.yaml"); !strings.Contains(inputs, "Chess and go club") {
		t.Errorf("the archive has the settings %s", inputs)
	}
	press("[data-option=Delete] button", "Delete")
	press("dialog button.danger", "Delete club")
	see("[data-status=deleted]", "")

	page, err := os.ReadFile(filepath.Join(harness.Root(), "docs", "tutorial-user.md"))
	if err != nil {
		t.Fatal(err)
	}
	steps, _, _ := strings.Cut(string(page), "## If something goes wrong")
	for _, bold := range regexp.MustCompile(`\*\*(.+?)\*\*`).FindAllStringSubmatch(steps, -1) {
		if !strings.Contains(seen.String(), bold[1]) {
			t.Errorf("the tutorial speaks of %q, which was never shown", bold[1])
		}
	}
}
