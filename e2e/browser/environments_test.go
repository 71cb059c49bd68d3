package browser

import (
	"os"
	"os/exec"
	"path/filepath"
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
	s.Click(labelled("Remove plugin greeter"), "")
	s.Click("dialog button", "Remove")
	s.Gone(labelled("Remove plugin greeter"))
}
