package operations_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"libretto/e2e/harness"
)

func TestOnlyAnHeirOwnsTheProfilesServices(t *testing.T) {
	t.Parallel()
	const destroy = "destroy shop --yes --allow exec --confirm database"
	from, rehearsal, heir, file, port := newPlace(t), newPlace(t), newPlace(t), filepath.Join(t.TempDir(), "backup"), harness.FreePorts()
	ask := func() string {
		_, page := get(t, fmt.Sprint("http://127.0.0.1:", port))
		return page
	}
	defer func() { _, _ = heir.command(destroy).Run(), from.command(destroy).Run() }()
	from.run(0, fmt.Sprintf("apply shop %s/examples/web-application --yes --allow exec --input port=%d", harness.Root(), port))
	from.run(0, "backup -o "+file)

	rehearsal.run(0, "restore "+file)
	rehearsal.run(0, destroy)
	wantTexts(t, ask(), "Hello", "Puccini")

	heir.run(0, "restore --take-over "+file)
	heir.run(0, "apply shop --yes --allow exec --input greeting=Ciao")
	wantTexts(t, ask(), "Ciao", "Puccini")
	heir.run(0, destroy)
	wantTexts(t, ask(), "refused")
}

func TestACopysAttributesAndInputsNameItsOwnFiles(t *testing.T) {
	t.Parallel()
	from, to, dir, file := newPlace(t), newPlace(t), t.TempDir(), filepath.Join(t.TempDir(), "backup")
	write(t, dir, "make.sh", `touch "$LIBRETTO_WORKSPACE/made"; echo "path: $LIBRETTO_WORKSPACE/made"`)
	write(t, dir, "write.sh", `echo -n "$LIBRETTO_OPERATION $v" > "$path"`)
	write(t, dir, "service.yaml", `tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
node_types:
  Maker:
    derived_from: Component
    attributes: { path: { type: string } }
    interfaces: { Standard: { operations: { create: { implementation: make.sh, outputs: { path: { type: string, mapping: [ SELF, path ] } } } } } }
  Writer:
    derived_from: Component
    properties: { path: { type: string }, v: { type: string } }
    interfaces:
      Standard:
        inputs:
          path: { type: string, value: { $get_property: [ SELF, path ] } }
          v: { type: string, value: { $get_property: [ SELF, v ] } }
        operations: { create: write.sh, delete: write.sh }
service_template:
  inputs: { v: { type: string }, other: { type: string, default: /dev/null } }
  node_templates:
    maker: { type: Maker }
    writer: { type: Writer, properties: { path: { $get_attribute: [ maker, path ] }, v: { $get_input: v } }, requirements: [ depends_on: maker ] }
    told: { type: Writer, properties: { path: { $get_input: other }, v: { $get_input: v } } }
`)
	from.run(0, "apply d "+dir+" --yes --allow exec --input v=1")
	made, _ := filepath.Glob(from.data + "/deployments/*/workspace/made")
	from.run(0, "apply d --yes --allow exec --input other="+made[0]+"-too")
	from.run(0, "backup -o "+file)
	to.run(0, "restore "+file, "The data directory was")
	to.run(0, "plan d --allow exec --json", `"changes": []`)
	to.run(0, "apply d --yes --allow exec --input v=2")
	wantTexts(t, to.workspaceFile("made"), "create 2")
	to.run(0, "destroy d --yes --allow exec")
	wantTexts(t, from.workspaceFile("made"), "create 1")
	wantTexts(t, from.workspaceFile("made-too"), "create 1")
}

func TestBackupsRestoresAndRotationsAreAudited(t *testing.T) {
	t.Parallel()
	from, to, file := newPlace(t), newPlace(t), filepath.Join(t.TempDir(), "backup")
	from.run(0, "inventory list")
	from.run(0, "backup -o "+file)
	from.run(0, "key rotate")
	from.run(0, "backup -o "+file)
	to.run(0, "restore "+file)
	db := openDatabase(to)
	defer db.Close()
	wantTexts(t, fmt.Sprint(texts(t, db, `SELECT action FROM audit ORDER BY made`)), "[backup rotateKey restore]")
}
