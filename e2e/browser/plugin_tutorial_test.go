package browser

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"

	"libretto/e2e/harness"
)

// buildProbe makes the plugin of docs/tutorial-plugin.md from that page's own files, and packs its design.
func buildProbe(t *testing.T) (dir string) {
	dir = filepath.Join(t.TempDir(), "probe")
	run := func(in string, command ...string) {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir, cmd.Env = in, append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
		if printed, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, printed)
		}
	}
	run("", harness.Binary(t), "plugin", "new", dir)
	page, err := os.ReadFile(filepath.Join(harness.Root(), "docs/tutorial-plugin.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range regexp.MustCompile("(?s) file=(\\S+)\n(.*?)```").FindAllSubmatch(page, -1) {
		if err := os.WriteFile(filepath.Join(dir, string(block[1])), block[2], 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run(dir, "go", "build", "-trimpath", "-o", "plugin.wasm", ".")
	run(dir, "mv", "example/greeting.probe", "example/get.probe")
	run(dir, harness.Binary(t), "csar", "pack", "example", "-o", "probe.tar.gz")
	return dir
}

func TestThePluginTutorial(t *testing.T) {
	dir, s := buildProbe(t), start(t)
	server, err := url.Parse(s.server.URL)
	if err != nil {
		t.Fatal(err)
	}
	s.Click("a", "Environments")
	s.Find(labelled("Plugins"), "bash")
	s.Pick("input[type=file]", filepath.Join(dir, "plugin.json"), filepath.Join(dir, "plugin.wasm"))
	s.Find(labelled("Plugins"), "*.probe, $address")
	s.Click("button", "New environment")
	s.Fill(labelled("Name"), "lab")
	s.Click("button", "Add an HTTP host")
	s.Fill(labelled("HTTP host"), server.Host)
	s.Click("button", "Save")
	s.Find(".pill", "HTTP "+server.Host)
	s.Screenshot("plugin-installed")

	s.Click("a", "Projects")
	s.importFile(filepath.Join(dir, "probe.tar.gz"))
	s.Click("a, button", "Deploy")
	s.Find(labelled("Environment"), "")
	s.Do(chromedp.Focus(chromedp.CSS(labelled("Environment"))))
	s.Type("l")
	s.Fill("[data-input=port] input", server.Port())
	s.Screenshot("plugin-form")
	s.Click("button", "Review the plan")
	s.Find(".panel", server.Host)
	s.Screenshot("plugin-plan")
	s.Click("button.primary", "Deploy")
	s.Find("[data-status=ready]", "")
	s.Screenshot("plugin-deployed")
}
