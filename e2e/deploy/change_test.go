package deploy_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestADeploymentKeepsItsInputsAndArtifacts(t *testing.T) {
	p := newProject(t, `
inputs: { setting: { type: string }, zone: { type: string, default: east, metadata: { immutable: true } } }
node_templates: { a: { type: Part, properties: { setting: { $get_input: setting } } } }
outputs: { id: { value: { $get_attribute: [ a, id ] } } }`)
	p.run(1, apply, `input "setting"`)
	p.run(1, "status s", "not found")
	p.run(0, apply+"--input setting=007", "a create | the setting is 007", "id = a/007")
	p.wantCalls("a-create=007")

	p.run(1, reapply+"--input zone=west", "immutable")
	p.run(1, reapply+"--input setting=x --input colour=red", `"colour"`)
	p.run(0, reapply, "No node changes")

	p.write("op.sh", "setting=new-$setting\n"+script)
	p.run(0, "plan s . --allow exec", "replace a", "op.sh@")
	p.run(0, apply)
	p.wantCalls("a-delete=007 a-create=new-007")

	p.must(os.Remove(filepath.Join(p.dir, "op.sh")))
	p.run(1, apply, "service.yaml:", "missing-artifact")
	p.run(0, destroy, "is deleted")
	p.wantCalls("a-delete=new-007")
	p.run(1, "status s", "not found")
}

func TestApplyAsksFirst(t *testing.T) {
	p := newProject(t, pair)
	p.run(1, "apply s . --allow exec", "2 to create", "--yes")
	p.wantCalls("")
	cmd := p.command("apply s . --allow exec")
	cmd.Stdin = strings.NewReader("yes\n")
	p.must(cmd.Run())
	p.wantCalls("db-create app-create")
}

func TestAProtectedNodeIsDestroyedOnlyByName(t *testing.T) {
	p := newProject(t, "node_templates: { db: { type: Part, metadata: { protected: true } } }")
	p.run(0, apply)
	p.design("node_templates: { db: { type: Part, properties: { setting: x } } }")
	p.run(1, apply, "--confirm db")
	p.run(1, destroy+"--confirm other", "--confirm db")
	p.wantCalls("db-create")
	p.run(0, destroy+"--confirm db")
	p.wantCalls("db-delete")
}

func TestARenamedNodeKeepsItsMatch(t *testing.T) {
	const rest = "requirements: [ site: Site ] }, second: { type: Site, properties: { folder: second } } }"
	p := newProject(t, "node_templates: { old: { type: Page, "+rest)
	p.run(0, apply)
	p.design("node_templates: { first: { type: Site }, new: { type: Page, metadata: { renamed_from: old }, " + rest)
	p.run(0, apply, "1 to create, 1 to rename")
}

// The second name is computed from an attribute of the first node, so the clash shows only in the run.
func TestTwoNodesCannotShareAFile(t *testing.T) {
	p := newProject(t, `node_templates:
  a: { type: File, properties: { content: first } }
  b: { type: File, properties: { name: { $get_attribute: [ a, path ] }, content: second }, requirements: [ depends_on: a ] }`)
	p.run(1, apply, "belongs to a")
	p.design("node_templates: { a: { type: File, properties: { content: first } } }")
	p.run(0, apply, "delete  b")
	if data, err := os.ReadFile(filepath.Join(p.data, "deployments", p.status().ID, "workspace", "a.txt")); string(data) != "first" {
		t.Errorf("the file has %q, %v", data, err)
	}
}

func TestWhatCannotBeDoneIsRefusedBeforeAnythingRuns(t *testing.T) {
	p := newProject(t, "")
	p.write("play.txt", "")
	const operation = "b: { type: Part, interfaces: { Standard: { operations: { stop: "
	for nodes, want := range map[string]string{
		"b: { type: Part, directives: [ select ] }":                                                                               "the inventory has no node of type Part",
		"b: { type: Part, requirements: [ depends_on: { node: Part, directives: [ external ] } ] }":                               "depends_on",
		"b: { type: Part, requirements: [ depends_on: c ] }, c: { type: Part, requirements: [ depends_on: b ] }":                  "b → c → b",
		"b: { type: Part, properties: { setting: { $mystery: [] } } }":                                                            "function",
		operation + "play.txt } } } }":                                                                                            "no plugin handles play.txt",
		operation + "ftp://localhost/op.sh } } } }":                                                                               "downloaded",
		operation + "../op.sh } } } }":                                                                                            "../op.sh",
		operation + "{ implementation: op.sh, inputs: { LD_PRELOAD: x } } } } } }":                                                "LD_PRELOAD",
		operation + "{ implementation: { primary: { type: Bash, file: op.sh, checksum: ab, checksum_algorithm: MD5 } } } } } } }": "MD5 checksum",
	} {
		p.design("node_templates: { a: { type: Part }, " + nodes + " }")
		p.run(1, apply, want)
	}
	p.design(pair)
	p.run(1, "apply s . --yes", "--allow exec")
	p.run(2, apply+"--allow everything")
	p.wantCalls("")
	p.run(1, "status s", "not found")
}
