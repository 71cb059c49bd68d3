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
  inputs: { who: { type: string, default: guest } }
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
	p.run(1, "plugin new "+filepath.Join(p.aside, "bash"), "built-in")
	p.run(1, "plugin install "+plugin, "GOOS=wasip1")
	p.set("greeter/plugin.wasm", "\x7fELF")
	p.run(1, "plugin install "+plugin, "not WebAssembly")
	p.must(os.Remove(filepath.Join(plugin, "plugin.wasm")))
	p.tool(plugin, []string{"GOOS=wasip1", "GOARCH=wasm", "GOPROXY=off"}, "go", "build", "-trimpath", "-o", "plugin.wasm", ".")
	trial := "plugin run " + plugin + " --state " + p.aside
	p.run(0, trial+" create --input who=everyone", `{"path":"trial.txt"}`)
	p.same("the file", p.read("workspace/trial.txt"), "Hello, everyone")
	p.run(0, trial+" check", "has been changed")
	p.run(1, trial+" create --input who=7", `input "who" has a JSON number where this handler takes the type string`)
	p.run(2, trial+" create --input who", "KEY=VALUE")
	p.run(1, trial+" --function whisper", "plugin.json does not list")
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
	p.run(0, "resolve .", "GUEST!")
	p.run(0, "apply s . --yes")
	wantGreeting("GUEST!")
	p.run(0, "destroy s --yes")

	p.set("greeter/plugin.json", `{"abi": 1, "name": "other", "extensions": ["sh"]}`)
	p.run(1, "plugin install "+plugin, `"bash" handles "sh" already`)
	p.set("greeter/plugin.json", "\uFEFF"+`{"abi": 1, "name": "other", "extensions": [".Other"]}`)
	p.run(1, "plugin install "+plugin, "with no dot")
	p.set("greeter/plugin.json", `{"abi": 1, "name": "other", "artifactTypes": ["Root"]}`)
	p.run(1, "plugin install "+plugin, "every artifact")
	p.set("greeter/plugin.json", `{"novelty": true, "abi": 2}`)
	p.run(1, "plugin install "+plugin, "version 2 of the plugin ABI")
	p.run(0, "apply hello "+plugin+"/example --yes", "greeting.txt")
	p.run(0, "drift hello")
	p.run(0, "destroy hello --yes")
	p.run(0, "plugin remove greeter")
	p.run(1, "plugin remove bash", "not found")

	p.must(os.Rename(filepath.Join(plugin, "plugin.wasm"), filepath.Join(p.dir, "greeter.wasm")))
	p.design(greeted, " IMPLEMENTATION", ", implementation: greeter.wasm", "ARTIFACT", "greeter.wasm")
	p.run(0, "resolve . --input who=host", "HOST!")
	p.run(0, "apply s . --yes")
	code, err := os.ReadFile(filepath.Join(p.dir, "greeter.wasm"))
	p.must(err)
	p.must(os.Remove(filepath.Join(p.dir, "greeter.wasm"))) // the stored copy has it
	p.run(0, "apply s --yes --input who=host")
	wantGreeting("HOST!")

	p.design(header + `interface_types: { Cache: { operations: { delete: {} } } }
node_types: { Store: { interfaces: { Cache: { type: Cache, operations: { delete: greeter.wasm } } } } }
service_template:
  node_templates: { store: { type: Store } }
  workflows: { flush: { steps: { all: { target: store, activities: [ call_operation: Cache.delete ] } } } }
`)
	p.must(os.WriteFile(filepath.Join(p.dir, "greeter.wasm"), code, 0o600))
	p.run(0, "apply cache . --yes")
	p.run(1, "run cache flush", "has no interface Cache")
}
