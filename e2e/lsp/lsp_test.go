// Package lsp tests libretto lsp as an editor meets it.
package lsp

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

var project = map[string]string{
	"lib/types.yaml": `tosca_definitions_version: tosca_2_0
profile: shop:1.0
imports: [ profile: org.oasis-open.simple:2.0 ]
node_types:
  Store: { description: "🛒 Keeps orders.", derived_from: Root }
`,
	"service.yaml": strings.ReplaceAll(`tosca_definitions_version: tosca_2_0
imports: [ profile: shop:1.0 ]
service_template:
  node_templates:
    db: { description: "🛒é🛒", type: Store }
    app: { description: 🛒, type: Root, requirements: [ dependency: db ] }
`, "\n", "\r\n"),
	"compose.yaml": "services: {}\n",
}

func TestAnEditorIsServed(t *testing.T) {
	c := connect(t, project)
	c.initialize()
	service, types := c.uri("service.yaml"), c.uri("lib/types.yaml")
	c.show(service)
	c.show(c.uri("compose.yaml"))
	if found := append(c.problems(service), c.problems(c.uri("compose.yaml"))...); len(found) > 0 {
		t.Fatalf("valid files have %v", found)
	}

	c.insert(service, "type: Sto‸re", "o")
	found := c.problems(service)
	if len(found) != 1 || found[0].Code != "unknown-type" || c.covered(location{service, found[0].Range}) != "Stoore" {
		t.Fatalf("the typo gave %v", found)
	}
	var completions struct {
		Items []struct {
			Label    string
			TextEdit textEdit
		}
	}
	c.ask("textDocument/completion", c.at(service, "Sto‸ore"), &completions)
	if len(completions.Items) == 0 || completions.Items[0].Label != "Store" || c.covered(location{service, completions.Items[0].TextEdit.Range}) != "Stoore" {
		t.Errorf("completion gave %v", completions)
	}
	var actions []struct{ Edit workspaceEdit }
	if c.ask("textDocument/codeAction", c.at(service, "Sto‸ore"), &actions); len(actions) != 1 {
		t.Fatalf("the fixes are %v", actions)
	}
	if c.apply(actions[0].Edit); c.open[service] != project["service.yaml"] || len(c.problems(service)) > 0 {
		t.Fatalf("the fix left %q", c.open[service])
	}

	var hover struct{ Contents struct{ Value string } }
	if c.ask("textDocument/hover", c.at(service, "St‸ore"), &hover); !strings.Contains(hover.Contents.Value, "Keeps orders.") {
		t.Errorf("the hover is %q", hover.Contents.Value)
	}
	var places []location
	if c.ask("textDocument/definition", c.at(service, "St‸ore"), &places); places[0].URI != types || c.covered(places[0]) != "Store" {
		t.Errorf("the definition is at %v", places)
	}
	if c.ask("textDocument/definition", c.at(types, "Ro‸ot"), &places); c.covered(places[0]) != "Root" {
		t.Errorf("the built-in definition is at %v", places)
	}
	builtin := places[0].URI
	c.show(builtin)
	if c.ask("textDocument/definition", c.at(builtin, "derived_from: Ro‸ot"), &places); places[0].URI != builtin || c.covered(places[0]) != "Root" {
		t.Errorf("within the built-in profile, the definition is at %v", places)
	}
	if c.ask("textDocument/references", c.at(types, "St‸ore"), &places); len(places) != 2 || c.covered(places[1]) != "Store" {
		t.Errorf("the references are %v", places)
	}

	if refused := c.try("textDocument/prepareRename", c.at(service, "Ro‸ot"), nil); refused == nil {
		t.Error("a built-in type can be renamed")
	}
	c.rename(service, "St‸ore", "Vault")
	c.rename(service, "dependency: d‸b", "orders")
	if want := strings.NewReplacer("Store", "Vault", "db", "orders").Replace(project["service.yaml"]); c.open[service] != want || len(c.problems(service)) > 0 {
		t.Errorf("renaming left %q and %v", c.open[service], c.diagnostics)
	}

	// Closing a file without saving it brings back what the disk has.
	delete(c.open, types)
	c.tell("textDocument/didClose", object{"textDocument": object{"uri": types}})
	if len(c.problems(service)) != 1 {
		t.Errorf("after closing, there are %v", c.diagnostics)
	}
	c.ask("shutdown", nil, nil)
	c.tell("exit", nil)
	check(t, c.process.Wait())
}

func TestAnEditorRenamesADeployedNode(t *testing.T) {
	c := connect(t, project)
	c.initialize()
	service := c.uri("service.yaml")
	libretto := func(command string, flag string) string {
		out, err := exec.Command(harness.Binary(t), command, "shop", filepath.Join(c.dir, "service.yaml"), flag, "--profiles", c.dir, "--data", c.data).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return string(out)
	}
	libretto("apply", "--yes")
	c.rename(service, "d‸b:", "orders")
	check(t, os.WriteFile(filepath.Join(c.dir, "service.yaml"), []byte(c.open[service]), 0o644))
	if plan := libretto("plan", "--json"); !strings.Contains(plan, `"action": "rename"`) || strings.Contains(plan, `"action": "delete"`) {
		t.Errorf("the plan for\n%s\nis %s", c.open[service], plan)
	}
	c.in.Close()
	check(t, c.process.Wait())
}

func TestTheLanguageServerOutlastsBadRequests(t *testing.T) {
	c := connect(t, project)
	service := c.uri("service.yaml")
	want := func(code int, refused *refusal) {
		t.Helper()
		if refused == nil || refused.Code != code {
			t.Errorf("got %v, want the code %d", refused, code)
		}
	}
	want(-32002, c.try("textDocument/hover", c.at(service, "d‸b"), nil))
	c.initialize()
	c.write("{")
	want(-32700, c.answer(nil))
	want(-32601, c.try("textDocument/unheardOf", nil, nil))
	want(-32602, c.try("textDocument/hover", object{"position": "here"}, nil))
	want(-32803, c.try("textDocument/hover", object{"textDocument": object{"uri": c.uri("absent.yaml")}}, nil))
	for _, p := range []position{{-1, -1}, {4, 24}, {4, 9999}, {9999, 0}} { // the second is inside a character
		c.ask("textDocument/completion", object{"textDocument": object{"uri": service}, "position": p}, nil)
	}
	c.tell("textDocument/didOpen", object{"textDocument": object{"uri": "untitled:1", "text": "tosca_definitions_version: tosca_9"}})
	if len(c.problems("untitled:1")) != 1 {
		t.Errorf("an unsaved document has %v", c.diagnostics)
	}
	c.tell("exit", nil)
	if _ = c.process.Wait(); c.process.ProcessState.ExitCode() != 1 {
		t.Error("exit without shutdown should have the status 1")
	}
}

func TestARetypedNameOfADeployedNodeIsWarnedOf(t *testing.T) {
	c := connect(t, project)
	c.initialize()
	service := c.uri("service.yaml")
	c.show(service)
	if out, err := exec.Command(harness.Binary(t), "apply", "shop", filepath.Join(c.dir, "service.yaml"), "--yes", "--profiles", c.dir, "--data", c.data).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	c.insert(service, "‸db:", "main_")
	problems := c.problems(service)
	if len(problems) != 2 || !strings.Contains(problems[1].Message, `"db" may be deployed`) {
		t.Fatalf("got %v", problems)
	}
	var actions []struct{ Edit workspaceEdit }
	c.ask("textDocument/codeAction", object{"textDocument": object{"uri": service}, "range": problems[1].Range}, &actions)
	if c.apply(actions[0].Edit); !strings.Contains(c.open[service], "renamed_from: db") || len(c.problems(service)) > 0 {
		t.Errorf("the fix left %q and %v", c.open[service], c.diagnostics)
	}
}

// Neovim starts a server for each root, so the one that is shown a copy is not the one that made it.
func TestACopyFromAnotherServerHasNoDiagnostics(t *testing.T) {
	c := connect(t, project)
	c.initialize()
	copied := filepath.Join(c.data, "cache", "definitions", "0123", "types.yaml")
	check(t, os.MkdirAll(filepath.Dir(copied), 0o700))
	check(t, os.WriteFile(copied, []byte("tosca_definitions_version: tosca_simple_yaml_1_3\nnode_types: { tosca.nodes.Root: {} }\n"), 0o400))
	uri := (&url.URL{Scheme: "file", Path: copied}).String()
	if c.show(uri); len(c.problems(uri)) > 0 {
		t.Errorf("got %v", c.diagnostics)
	}
}

func TestAPublishedProfileIsFound(t *testing.T) {
	const preamble = "tosca_definitions_version: tosca_2_0\n"
	c := connect(t, map[string]string{"service.yaml": preamble + "imports: [ profile: acme ]\nservice_template: { node_templates: { board: { type: Board } } }\n"})
	library := t.TempDir()
	check(t, os.WriteFile(filepath.Join(library, "profile.yaml"), []byte(preamble+"profile: acme\nnode_types: { Board: {} }\n"), 0o644))
	if said, err := exec.Command(harness.Binary(t), "publish", "Boards", library, "--data", c.data).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	c.initialize()
	service := c.uri("service.yaml")
	if c.show(service); len(c.problems(service)) > 0 {
		t.Errorf("got %v", c.diagnostics)
	}
	var definitions []location
	if c.ask("textDocument/definition", c.at(service, "type: ‸Board"), &definitions); len(definitions) != 1 || c.covered(definitions[0]) != "Board" {
		t.Errorf("the type is defined at %v", definitions)
	}
}
