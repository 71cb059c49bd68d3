package heat

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/core/load"
)

func TestSimpleProfile(t *testing.T) {
	t.Parallel()
	var paths []string
	for _, name := range []string{"blog", "pool"} {
		path := filepath.Join(t.TempDir(), "stack.yaml")
		succeed(t, "export", "testdata/simple/"+name+".yaml", "--to", "hot", "-o", path)
		if paths = append(paths, path); *update {
			write(t, "testdata/simple", name+".hot", read(t, path))
		}
		if got := string(read(t, path)); got != string(read(t, "testdata/simple/"+name+".hot")) || strings.Contains(got, "never-written") {
			t.Errorf("%s.yaml gives:\n%s", name, got)
		}
	}
	verdicts := askHeat(t, "validate", paths...)
	blog, pool := verdicts[0], verdicts[1]
	if blog.Error != "" || pool.Error != "" {
		t.Fatalf("Heat objects: %s %s", blog.Error, pool.Error)
	}
	for _, chain := range [][]string{
		{"inner", "inner_subnet", "first", "machine", "machine_disk", "machine_configure_deploy", "database_create_deploy", "database_delete_deploy",
			"database_stop_deploy", "blog_database_pre_configure_source_deploy", "blog_configure_deploy"},
		{"together", "machine"},
	} {
		for i := 1; i < len(chain); i++ {
			if waits := " " + strings.Join(blog.Waits[chain[i]], " ") + " "; !strings.Contains(waits, " "+chain[i-1]+" ") {
				t.Errorf("in Heat, %s waits for%s, and not for %s", chain[i], waits, chain[i-1])
			}
		}
	}
	same(t, "the output of a 1.x script", runScript(t, blog, "database_create_config", "SOCKET", "PORT=5"), "/run/db 5")
	same(t, "the output of a 2.0 script", runScript(t, pool, "worker_start_config", "pid", "QUEUE=12"), "12")
}

// runScript runs a configuration as the hook "script" of Heat's agent does, and gives one of its outputs.
func runScript(t *testing.T, v verdict, config, output, input string) string {
	properties := v.Parsed["resources"].(object)[config].(object)["properties"].(object)
	join := properties["config"].(object)["list_join"].([]any)
	var parts []string
	for _, part := range join[1].([]any) {
		if call, isCall := part.(object); isCall {
			part = string(read(t, "testdata/simple/"+call["get_file"].(string)))
		}
		parts = append(parts, part.(string))
	}
	path := write(t, t.TempDir(), "script", []byte(strings.Join(parts, join[0].(string))))
	command := exec.CommandContext(t.Context(), "bash", path)
	command.Env = append(os.Environ(), "PATH=/usr/bin:/bin", "heat_outputs_path="+path+"-out", input)
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return string(read(t, path+"-out."+output))
}

func TestWhatHOTCannotSayNamesTheNode(t *testing.T) {
	t.Parallel()
	const head = `tosca_definitions_version: tosca_2_0
imports: [ profile: "org.oasis-open.simple:2.0", { profile: "libretto.heat:1.0", namespace: heat } ]
service_template:
  inputs: { secret: { type: string, metadata: { sensitive: true } }, cpus: { type: integer } }
  node_templates:
    machine: { type: Compute }
`
	app := func(operation string) string {
		return "    app: { type: SoftwareComponent, requirements: [ host: machine ], interfaces: { Standard: { operations: { create: " + operation + " } } } }\n"
	}
	for rest, want := range map[string]string{
		"    lb: { type: LoadBalancer }\n": `node "lb" cannot be exported to hot: its type LoadBalancer has no mapping`,
		"    big: { type: Compute, capabilities: { host: { properties: { num_cpus: { $get_input: cpus } } } } }\n": `node "big" cannot be exported to hot: it needs input "cpus"`,
		"    many: { type: Compute, capabilities: { scalable: { properties: { default_instances: 3 } } } }\n":      `node "many" cannot be exported to hot: Heat makes one server`,
		"    lone: { type: SoftwareComponent, interfaces: { Standard: { operations: { create: run.sh } } } }\n":    `node "lone" cannot be exported to hot: its operation create does not run on a server`,
		"    fast: { type: Compute, capabilities: { host: { properties: { cpu_frequency: 3 GHz } } } }\n":          `node "fast" cannot be exported to hot: nothing there reads its property "host.cpu_frequency"`,
		"    there: { type: Compute, attributes: { private_address: 10.0.0.1 } }\n":                                `node "there" cannot be exported to hot: there its attribute "private_address" cannot be given`,
		app("gone.sh"): `node "app" cannot be exported to hot: there is no file "gone.sh"`,
		app("{ implementation: { primary: run.sh, dependencies: [ run.sh ] } }"):                 `node "app" cannot be exported to hot: its operation create has dependencies`,
		app("{ implementation: run.sh, inputs: { A: { get_file: /etc/passwd, b: 1 } } }"):        `node "app" cannot be exported to hot: it has a map whose get_file`,
		app("{ implementation: run.sh, inputs: { A: { yaql: text } } }"):                         `node "app" cannot be exported to hot: it has a map of just the key "yaql"`,
		app("{ implementation: run.sh, inputs: { A: { $length: [ $get_input: secret ] } } }"):    `node "app" cannot be exported to hot: it needs $length of the secret "secret"`,
		"    v: { type: heat:OS.Heat.Value, properties: { value: { $heat:get_file: gone } } }\n": `node "v" cannot be exported to hot: there is no file gone`,
		"  outputs: { leak: { value: { $get_input: secret } } }\n":                               `output "leak" cannot be exported to hot: it is secret`,
		"  policies: [ grow: { type: Scaling, targets: [ machine ] } ]\n":                        `policy "grow" cannot be exported to hot`,
		app("run.sh") + "  policies: [ near: { type: Placement, targets: [ app ] } ]\n":          `policy "near" cannot be exported to hot: it becomes a group of servers`,
	} {
		files, found := exported(load.Memory{"service.yaml": []byte(head + rest), "run.sh": []byte("echo\n")}, "service.yaml", nil)
		if files != nil || !strings.Contains(textOf(found), want) {
			t.Errorf("%s: no %q in:\n%s", rest, want, textOf(found))
		}
	}
}

func TestAScriptSavedOnWindowsRuns(t *testing.T) {
	t.Parallel()
	files, found := exported(load.Memory{"run.sh": []byte("\uFEFF#!/bin/sh\r\necho\r\n"), "service.yaml": []byte(`tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    machine: { type: Compute, interfaces: { Standard: { operations: { create: run.sh } } } }
`)}, "service.yaml", nil)
	if len(files) != 1 || !strings.Contains(string(files[0].Data), "config: |\n        #!/bin/sh\n        echo\n") {
		t.Errorf("the script is not inline and clean: %s", textOf(found))
	}
}
