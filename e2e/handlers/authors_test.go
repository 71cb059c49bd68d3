package handlers_test

import (
	"os"
	"path/filepath"
	"testing"
)

const greeted = header + `functions:
  shout:
    signatures: [ { arguments: [ string ], result: string IMPLEMENTATION } ]
service_template:
  inputs: { who: { type: string, default: floria } }
  node_templates:
    a:
      type: Component
      interfaces: { Standard: { operations: { create: { implementation: ARTIFACT, inputs: { who: { $shout: [ $get_input: who ] } } } } } }
  outputs: { loud: { type: string, value: { $shout: [ $get_input: who ] } } }
`

func TestAPluginIsWrittenTriedInstalledAndShipped(t *testing.T) {
	p := newProject(t)
	plugin := filepath.Join(p.aside, "greeter")
	p.run(0, "plugin new "+plugin)
	p.run(1, "plugin new "+plugin, "exists")
	p.tool(plugin, []string{"GOOS=wasip1", "GOARCH=wasm", "GOPROXY=off"}, "go", "build", "-trimpath", "-o", "plugin.wasm", ".")
	trial := "plugin run " + plugin + " --state " + p.aside
	p.run(0, trial+" create --input who=Floria", `{"path":"trial.txt"}`)
	p.same("the file", p.read("workspace/trial.txt"), "Hello, Floria")
	p.run(0, trial+" delete", "Removed trial.txt")
	p.run(0, trial+" --function shout hello", `"HELLO!"`)
	p.run(1, trial+" --function shout 7", "it takes one string")

	wantGreeting := func(want string) {
		t.Helper()
		files, _ := filepath.Glob(filepath.Join(p.data, "deployments/*/workspace/a.txt"))
		data, _ := os.ReadFile(files[0])
		p.same("the greeting", string(data), "Hello, "+want+"\n")
		p.same("the output", p.output("loud"), want)
	}
	p.design(greeted, " IMPLEMENTATION", "", "ARTIFACT", "a.greeter")
	p.write("a.greeter", "")
	p.run(1, "apply s . --yes", "no plugin handles")
	p.run(0, "plugin install "+plugin, "installed")
	p.run(0, "resolve .", "FLORIA!")
	p.run(0, "apply s . --yes")
	wantGreeting("FLORIA!")
	p.run(0, "destroy s --yes")

	p.set("greeter/plugin.json", `{"abi": 1, "name": "other", "extensions": ["sh"]}`)
	p.run(1, "plugin install "+plugin, `"bash" handles "sh" already`)
	p.set("greeter/plugin.json", "\uFEFF"+`{"abi": 1, "name": "other", "extensions": [".Other"]}`)
	p.run(1, "plugin install "+plugin, "with no dot")
	p.run(0, "plugin remove greeter")
	p.run(1, "plugin remove bash", "not found")

	p.must(os.Rename(filepath.Join(plugin, "plugin.wasm"), filepath.Join(p.dir, "greeter.wasm")))
	p.design(greeted, " IMPLEMENTATION", ", implementation: greeter.wasm", "ARTIFACT", "greeter.wasm")
	p.run(0, "resolve . --input who=mario", "MARIO!")
	p.run(0, "apply s . --yes")
	p.must(os.Remove(filepath.Join(p.dir, "greeter.wasm"))) // the stored copy has it
	p.run(0, "apply s --yes --input who=mario")
	wantGreeting("MARIO!")
}
