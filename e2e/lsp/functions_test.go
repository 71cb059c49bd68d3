package lsp

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

func TestAFunctionIsComputedOnceItsPluginIsInstalled(t *testing.T) {
	c := connect(t, map[string]string{"service.yaml": `tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
functions: { shout: { signatures: [ { arguments: [ string ], result: string } ] } }
service_template: { node_templates: { note: { type: File, properties: { name: { $shout: [ hello ] } } } } }
`})
	c.initialize()
	service := c.uri("service.yaml")
	if c.show(service); len(c.problems(service)) > 0 {
		t.Errorf("got %v", c.diagnostics)
	}
	plugin := t.TempDir()
	check(t, os.WriteFile(filepath.Join(plugin, "plugin.json"), []byte(`{"abi": 1, "name": "greeter", "functions": ["shout"]}`), 0o600))
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(plugin, "plugin.wasm"), "libretto/plugins/starter")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	for _, cmd := range []*exec.Cmd{build, exec.Command(harness.Binary(t), "plugin", "install", plugin, "--data", c.data)} {
		if said, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
	}
	for _, want := range []string{"AHELLO!", "AAHELLO!"} { // which are not valid file names
		c.insert(service, "$shout: [ ‸", "a")
		if got := fmt.Sprint(c.problems(service)); !strings.Contains(got, want) {
			t.Errorf("got %s, want a problem with %s", got, want)
		}
	}
}
