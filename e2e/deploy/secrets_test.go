package deploy_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

const secretive = `inputs:
  given: { type: string, metadata: { sensitive: true } }
  written: { type: string, default: hush-in-a-default, metadata: { sensitive: true } }
node_templates:
  a: { type: Part, properties: { setting: { $concat: [ $get_input: given, $get_input: written ] } } }
  vault: { type: Vault }
  made: { type: Password }
outputs: { made: { type: string, value: { $get_attribute: [ made, value ] } } }
workflows:
  rotate:
    inputs: { next: { type: string, metadata: { sensitive: true } } }
    steps: { only: { target: a, activities: [ call_operation: { operation: Standard.create, inputs: { setting: { $get_input: next } } } ] } }`

func TestNoSecretLiesInTheDataDirectory(t *testing.T) {
	a := newProject(t, secretive).serve("--allow", "exec")
	text, err := os.ReadFile(filepath.Join(a.dir, "service.yaml"))
	a.must(err)
	a.write("service.yaml", strings.Replace(string(text), "imports: [", "imports: [ vault.yaml,", 1))
	// It is too large for the database, so it is stored as a file.
	a.write("vault.yaml", `tosca_definitions_version: tosca_2_0
node_types: { Vault: { properties: { key: { type: string, default: hush-in-an-import, metadata: { sensitive: true } } } } }
`+strings.Repeat("# "+strings.Repeat("-", 1000)+"\n", 1100))
	a.write("rack.txt", "{ types: [ Rack ], attributes: { key: hush-in-a-resource }, secrets: [ key ] }")
	a.run(0, "inventory add rack rack.txt")
	a.must(os.Remove(filepath.Join(a.dir, "rack.txt")))

	a.plan() // stores it as a project too
	a.run(0, apply+"--input given=hush-in-an-input")
	a.run(0, "run s rotate --allow exec --input next=hush-in-a-workflow")
	generated := strings.TrimSpace(a.run(0, "status s --reveal made"))
	a.mark("fail-a-delete")
	a.run(1, reapply+"--input given=hush-in-a-failure")
	a.wantCalls("a-create=hush-in-an-inputhush-in-a-default a-create=hush-in-a-workflow a-delete=hush-in-an-inputhush-in-a-default")
	harness.ExpectNotStored(a.t, a.data, "hush-in-")
	harness.ExpectNotStored(a.t, a.data, generated)
}

func TestALostKeyIsNotReplaced(t *testing.T) {
	p := newProject(t, pair)
	p.run(0, apply)
	p.must(os.Remove(filepath.Join(p.data, "secret.key")))
	p.run(1, "status s", "secret.key", "its key is needed")
}

func TestTheLogOfAFailureThatMayHoldANewSecretIsWithheld(t *testing.T) {
	p := newProject(t, "")
	p.legacy("1_3", `node_types: { Vault: { derived_from: tosca.nodes.Root, attributes: { token: { type: string, metadata: { sensitive: "true" } } } } }`, `  node_templates:
    a:
      type: Vault
      attributes: { token: { get_operation_output: [ SELF, Standard, create, made ] } }
      interfaces: { Standard: { create: op.sh } }`)
	const makes = `export made=$(echo $1-revolc | rev); echo "made $made"; `
	p.write("op.sh", "set -- 1; "+makes+"exit 1")
	shown := p.run(1, apply, "--reveal 'a:log'") + p.run(0, "history s 1")
	p.run(0, "status s --reveal a:log", "made clover-1")
	p.write("op.sh", "set -- 2; "+makes)
	shown += p.run(0, apply, "made ********")
	if harness.ExpectNotStored(p.t, p.data, "clover-"); strings.Contains(shown, "clover-") {
		t.Errorf("the secret was shown:\n%s", shown)
	}
}

func TestAnInputThatBecomesASecretNeedsNoMark(t *testing.T) {
	p := newProject(t, "")
	p.legacy("1_3", "node_types: { Client: { derived_from: tosca.nodes.Root, properties: { name: { type: string }, logins: { type: list, entry_schema: Credential } } } }",
		`  inputs: { name: { type: string }, token: { type: string } }
  node_templates: { a: { type: Client, properties: { name: { get_input: name }, logins: [ token: { concat: [ x, get_input: token ] } ] } } }`)
	shown := p.run(0, apply+"--input name=reader --input token=hush") + p.run(0, "status s --json", `"name": "reader"`) + p.run(0, destroy)
	if harness.ExpectNotStored(p.t, p.data, "hush"); strings.Contains(shown, "hush") {
		t.Errorf("the secret was shown:\n%s", shown)
	}
}
