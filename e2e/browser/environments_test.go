package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"libretto/e2e/harness"
)

const scripted = `tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
service_template:
  node_templates:
    app: { type: Process, properties: { command: [ serve ] } }
`

func TestAnOrderUsesTheGrantsOfTheEnvironmentThatAnAdministratorMade(t *testing.T) {
	s := start(t)
	s.Click("a", "Environments")
	s.Click("button", "New environment")
	s.Fill(labelled("Name"), "lab")
	s.Find(".notice", "amounts to the server’s own rights")
	s.Click(".check", "Let scripts")
	s.Click("button", "Add a credential")
	s.Fill(labelled("Credential’s name"), "token")
	s.Click("button", "Add an HTTP host")
	s.Fill(labelled("HTTP host"), "127.0.0.1:1")
	s.Click("button", "Save")
	s.Find(".notice", "token needs a value")
	s.forgive("422")
	s.Screenshot("environment-form")
	s.Audit("an environment's form")
	s.Fill(labelled("Value"), "Bearer sesame")
	s.Click("button", "Save")
	s.Find(".pill", "HTTP 127.0.0.1:1")
	s.Find(labelled("Plugins"), "kubernetes")
	s.Screenshot("environments")
	s.Audit("the environments")

	s.Click("a", "Projects")
	s.importFile(write(t, "service.yaml", scripted))
	s.Click("a, button", "Deploy")
	s.Click("button", "Review the plan")
	s.Find(".notice", "an environment that grants it")
	s.forgive("422")
	s.Do(chromedp.Focus(chromedp.CSS(labelled("Environment"))))
	s.Type("l")
	s.Click("button", "Review the plan")
	s.Find(".panel", "exec")
}

const shouting = `tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
functions:
  shout: { signatures: [ { arguments: [ string ], result: string, implementation: plugin.wasm } ] }
service_template:
  node_templates:
    note: { type: File, properties: { name: { $shout: [ hello ] } } }
`

func TestAPluginIsInstalledAndItsFunctionRunsInTheBrowser(t *testing.T) {
	dir := t.TempDir()
	code, archive := filepath.Join(dir, "plugin.wasm"), filepath.Join(t.TempDir(), "shout.tar.gz")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", code, "libretto/plugins/starter")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if err := os.WriteFile(filepath.Join(dir, "service.yaml"), []byte(shouting), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, cmd := range []*exec.Cmd{build, exec.Command(harness.Binary(t), "csar", "pack", dir, "-o", archive)} {
		if printed, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, printed)
		}
	}
	s := start(t)
	s.importFile(archive)
	s.Find(".problems", "HELLO!") // which is not a valid file name

	s.Do(chromedp.Navigate(s.server.URL + "/#/environments"))
	s.Find(labelled("Plugins"), "bash")
	s.Pick("input[type=file]", code, write(t, "plugin.json", `{"abi": 1, "name": "greeter", "functions": ["shout"]}`))
	s.Find(labelled("Remove plugin greeter"), "")

	s.Do(chromedp.Navigate(s.server.URL + "/#/"))
	s.importFile(write(t, "service.yaml", strings.NewReplacer(", implementation: plugin.wasm", "", "hello", "installed").Replace(shouting)))
	s.Find(".problems", "INSTALLED!")

	s.Do(chromedp.Navigate(s.server.URL + "/#/environments"))
	s.Click(labelled("Remove plugin greeter"), "")
	s.Click("dialog button", "Remove")
	s.Gone(labelled("Remove plugin greeter"))
}

func TestAFunctionThatNeverEndsIsStoppedInTheBrowser(t *testing.T) {
	// Both are modules with a memory and a _start. One loops. The other traps if it is given 257 MiB, and else ends.
	const module = "\x00asm\x01\x00\x00\x00\x01\x04\x01\x60\x00\x00\x03\x02\x01\x00\x05\x03\x01\x00\x01\x07\x0a\x01\x06_start\x00\x00"
	for want, code := range map[string]string{
		"time limit of 5s":  "\x0a\x09\x01\x07\x00\x03\x40\x0c\x00\x0b\x0b",
		"256 MiB of memory": "\x0a\x10\x01\x0e\x00\x41\x90\x20\x40\x00\x41\x01\x46\x04\x40\x00\x0b\x0b",
	} {
		t.Run(want, func(t *testing.T) {
			dir, archive := filepath.Dir(write(t, "service.yaml", shouting)), filepath.Join(t.TempDir(), "unruly.tar.gz")
			if err := os.WriteFile(filepath.Join(dir, "plugin.wasm"), []byte(module+code), 0o600); err != nil {
				t.Fatal(err)
			}
			if printed, err := exec.Command(harness.Binary(t), "csar", "pack", dir, "-o", archive).CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, printed)
			}
			s := start(t)
			s.importFile(archive)
			s.Find(".problems", want)
			s.Click(".palette-entry[data-type=KeyPair]:has(.lucide-key-round)", "") // the core goes on answering
			s.Find(".card .lucide-key-round", "")
			s.Screenshot("icons")
		})
	}
}
