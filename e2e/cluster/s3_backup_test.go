//go:build infrastructure

package cluster_test

import (
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

func TestS3IsBackedUpAndRestored(t *testing.T) {
	c := newCluster(t)
	bucket := c.useS3()
	a := c.serve("a", "--allow", "exec")
	image := strings.Repeat(rand.Text()+"\n", 1<<20)
	const service = `service_template:
  node_templates:
    app:
      type: Component
      interfaces: { Standard: { operations: { create: { implementation: { primary: copy.sh, dependencies: [ image.txt ] } } } } }
`
	project := c.project(a, service, "image.txt", image, "copy.sh", `(cat image.txt; echo more) > "$LIBRETTO_WORKSPACE/copy"`)
	id := deploy(a, a, object{"name": "shop", "project": project})
	c.awaitRuns()
	run := func(want string, args ...string) {
		t.Helper()
		if output, _ := exec.Command(harness.Binary(t), args...).CombinedOutput(); !strings.Contains(string(output), want) {
			t.Fatalf("%q gave %s", args, output)
		}
	}
	wantWhole := func(data string, flags ...string) member {
		server := harness.ServeAt(t, data, flags...)
		m := member{server, c.admin.At(server)}
		c.wantFile(m, id, "copy", image+"more\n")
		if _, got := m.user.Send("GET", "projects/"+project+"/file?path=image.txt", nil); string(got) != image {
			t.Errorf("the artifact is %.100q", got)
		}
		return m
	}

	// The machine that makes the backup has no folder of the deployment.
	file := filepath.Join(t.TempDir(), "backup")
	backup := []string{"backup", "-o", file, "--data", c.dataDir(), "--database", c.database, "--storage", c.storage}
	run("2 large files", backup...)
	local := t.TempDir()
	run("Restored", "restore", file, "--data", local)
	wantWhole(local)

	// A copy shares the bucket. Neither its failure nor its deletions cost the original anything.
	database, err := c.postgres.NewDatabase()
	c.must(err)
	whole, err := os.ReadFile(file)
	c.must(err)
	c.must(os.WriteFile(file+".cut", whole[:len(whole)-100], 0o600))
	data, shared := t.TempDir(), []string{"--database", database, "--storage", c.storage}
	run("cut short", append([]string{"restore", file + ".cut", "--data", data}, shared...)...)
	if len(bucket.blobs()) != 2 {
		t.Errorf("a failed restore has left %q", bucket.blobs())
	}
	run("Restored", append([]string{"restore", file, "--data", data}, shared...)...)
	copied := wantWhole(data, append(shared, "--server-name", "a", "--allow", "exec")...)
	harness.Ask[any](copied.user, "DELETE", "deployments/"+id, nil)
	c.await("the copy is deleted", func() bool {
		return harness.Ask[struct{ Status string }](copied.user, "GET", "deployments/"+id, nil).Status == "deleted"
	})
	harness.Ask[any](copied.user, "DELETE", "projects/"+project, nil)
	copied.Terminate(func() {})
	copied.Start() // which sweeps
	c.await("only the original's files are left", func() bool { return len(bucket.blobs()) == 2 })
	run("2 large files", backup...)

	bucket.stop()
	run("the storage has failed", backup...)
}
