package deploy_test

import (
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

const legacy = `tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  App:
    derived_from: tosca.nodes.SoftwareComponent
    attributes:
      port: { type: integer }
topology_template:
  inputs:
    address: { type: string, required: false }
  node_templates:
    machine:
      type: Compute
      attributes: { private_address: { get_input: address } }
    app:
      type: App
      requirements: [ host: machine ]
      interfaces:
        Standard:
          operations:
            create:
              implementation: scripts/create.sh
              outputs: { port: [ SELF, port ] }
            delete:
              implementation: { primary: scripts/delete.sh, dependencies: [ ../common.sh ] }
              inputs: { token: { get_operation_output: [ SELF, Standard, create, token ] } }
  outputs:
    port: { value: { get_attribute: [ app, port ] } }
    state: { value: { get_attribute: [ app, state ] } }
`

func TestALegacyScriptRunsOnlyIfItsHostIsThisMachine(t *testing.T) {
	p := newProject(t, "")
	p.write("old/service.yaml", legacy)
	p.write("old/scripts/lib/values.sh", "export port=8080 token=abc")
	p.write("old/scripts/create.sh", `echo creating; . "$(dirname "$0")/lib/values.sh"`)
	p.write("old/scripts/delete.sh", ". ../../common.sh")
	p.write("common.sh", `echo "deleting $token"`)

	const command = "apply s old/service.yaml --yes --allow exec "
	printed := p.run(1, command+"--input address=host.invalid", "another machine")
	if printed += p.run(1, command, "neither a public_address"); strings.Contains(printed, "creating") {
		t.Fatalf("the script ran:\n%s", printed)
	}
	p.run(0, command+"--input address=localhost", "| creating")
	if outputs := p.status().Outputs; outputs["port"] != 8080.0 || outputs["state"] != "started" {
		t.Errorf("the outputs are %#v", outputs)
	}
	p.run(0, destroy, "| deleting abc")
}

func TestBadOutputsFailTheStep(t *testing.T) {
	p := newProject(t, "node_templates: { a: { type: Part } }")
	for script, want := range map[string]string{"echo done": "not one JSON or YAML map", `echo '{"id": [1]}'`: `output "id"`, "exit 7": "status 7"} {
		p.write("op.sh", script)
		p.run(1, apply, want)
	}
}

func TestAScriptIsStoppedAtItsTimeout(t *testing.T) {
	p := newProject(t, "")
	p.write("slow.sh", "sleep 600")
	p.write("service.yaml", `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    a: { type: tosca.nodes.Root, interfaces: { Standard: { operations: { create: { implementation: { primary: slow.sh, timeout: 1 } } } } } }`)
	p.run(1, apply, "time limit of 1s")
}

func TestSecretsAreNeitherShownNorStored(t *testing.T) {
	p := newProject(t, "")
	p.data = filepath.Join(p.dir, "data") // among the source's files, as is the file of inputs
	p.write("private/inputs.yaml", `password: "tulip-9\nviolet-4"`)
	p.write("make.sh", `made=$(echo 2-revolc | rev); echo "made $made from $password" >&2; echo "{ token: $made, link: 'x:${password%%$'\n'*}@y' }"`)
	p.write("use.sh", `echo "$token"; [ "$(echo "$token" | rev)" = 2-revolc ]`)
	p.write("service.yaml", `tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
node_types:
  Vault:
    derived_from: Component
    attributes:
      token: { type: string, metadata: { sensitive: true } }
      link: { type: string }
service_template:
  inputs:
    password: { type: string, metadata: { sensitive: true } }
  node_templates:
    a:
      type: Vault
      interfaces:
        Standard:
          inputs: { password: { $get_input: password }, token: { $get_attribute: [ SELF, token ] } }
          operations:
            create: { implementation: make.sh, outputs: { token: [ SELF, token ], link: [ SELF, link ] } }
            start: use.sh
            delete: use.sh
  outputs:
    token: { value: { $get_attribute: [ a, token ] } }
    link: { value: { $get_attribute: [ a, link ] } }`)
	shown := p.run(0, apply+"--inputs private/inputs.yaml", "made ******** from ********")
	shown += p.run(0, "status s --json") + p.run(0, "plan s --allow exec --json --input password=poppy-1", `"replace"`)
	shown += p.run(0, reapply+"--input password=poppy-1")
	for _, secret := range []string{"tulip-9", "violet-4", "clover-2", "poppy-1"} {
		if harness.ExpectNotStored(p.t, p.data, secret); strings.Contains(shown, secret) {
			t.Errorf("%s was shown:\n%s", secret, shown)
		}
	}
}

func TestASecretOutputThatIsRefusedStaysOutOfTheLog(t *testing.T) {
	p := newProject(t, "")
	p.write("make.sh", `made=$(echo 2-revolc | rev); echo "made $made" >&2; echo "token: $made"`)
	p.write("service.yaml", `tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
node_types:
  Vault:
    derived_from: Component
    attributes:
      token: { type: string, metadata: { sensitive: true }, validation: { $has_prefix: [ $value, tok ] } }
service_template:
  node_templates:
    a:
      type: Vault
      interfaces: { Standard: { operations: { create: { implementation: make.sh, outputs: { token: [ SELF, token ] } } } } }`)
	shown := p.run(1, apply, "made ********", `output "token"`)
	if harness.ExpectNotStored(p.t, p.data, "clover-2"); strings.Contains(shown, "clover-2") {
		t.Errorf("the secret was shown:\n%s", shown)
	}
}

func TestAMissingScriptIsReportedOnce(t *testing.T) {
	p := newProject(t, "node_templates: { a: { type: Component, interfaces: { Standard: { operations: { create: gone.sh } } } } }")
	if printed := p.run(1, apply, "[missing-artifact]"); strings.Count(printed, `"gone.sh"`) != 1 {
		t.Error(printed)
	}
}
