//go:build infrastructure

package cluster_test

import (
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// An s3 is rclone's S3 server, which checks signatures, on a folder.
type s3 struct {
	*cluster
	root, address string
	process       *exec.Cmd
}

func (c *cluster) useS3() *s3 {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	c.must(err)
	s := &s3{cluster: c, root: c.TempDir(), address: listener.Addr().String()}
	c.must(errors.Join(listener.Close(), os.Mkdir(filepath.Join(s.root, "files"), 0o700)))
	c.storage = "s3://files/team one"
	c.Setenv("AWS_ENDPOINT_URL", "http://"+s.address)
	c.Setenv("AWS_ACCESS_KEY_ID", "test")
	c.Setenv("AWS_SECRET_ACCESS_KEY", "sesame")
	s.start()
	c.Cleanup(s.stop)
	return s
}

func (s *s3) start() {
	s.process = exec.Command("rclone", "serve", "s3", s.root, "--addr", s.address, "--auth-key", "test,sesame", "--config", "", "--cache-dir", s.TempDir())
	s.must(s.process.Start())
	s.await("S3 listens", func() bool {
		connection, err := net.Dial("tcp", s.address)
		return err == nil && connection.Close() == nil
	})
}

func (s *s3) stop() { _, _ = s.process.Process.Kill(), s.process.Wait() }

func (s *s3) blobs() []string {
	names, err := filepath.Glob(filepath.Join(s.root, "files", "team one", "*", "*"))
	s.must(err)
	return names
}

func TestS3HoldsArtifactsAndWorkspaces(t *testing.T) {
	c := newCluster(t)
	bucket := c.useS3()
	a, b := c.serve("a"), c.serve("b")
	harness.Ask[any](b.user, "PUT", "environments/local", object{"teams": []string{"main"}, "exec": true})

	// The artifact is large enough for an upload in parts. The script copies it to the workspace, with one more line.
	image := strings.Repeat(rand.Text()+"\n", 1<<20)
	const service = `service_template:
  node_templates:
    app:
      type: Component
      interfaces: { Standard: { operations: { create: { implementation: { primary: copy.sh, dependencies: [ image.txt ] } } } } }
`
	project := c.project(a, service, "image.txt", image, "copy.sh", `(cat image.txt; echo more) > "$LIBRETTO_WORKSPACE/copy"`)
	id := deploy(a, a, object{"name": "shop", "project": project, "environment": "local"})
	c.awaitRuns()
	c.wantStatus(a, id, "ready")
	c.wantFile(a, id, "copy", image+"more\n")
	if len(bucket.blobs()) != 2 {
		t.Errorf("the bucket has %q", bucket.blobs())
	}
	for _, name := range bucket.blobs() {
		if data, err := os.ReadFile(name); err != nil || strings.Contains(string(data), image[:20]) {
			t.Errorf("%s is not encrypted: %v", name, err)
		}
	}

	bucket.stop()
	if status, reply := a.user.Send("POST", "projects/"+project+"/uploads", []byte(image[:2<<20])); status != http.StatusServiceUnavailable {
		t.Errorf("an upload without the storage gave %d: %s", status, reply)
	}
	bucket.start()

	harness.Ask[any](a.user, "DELETE", "deployments/"+id, nil)
	c.awaitRuns()
	harness.Ask[any](a.user, "DELETE", "projects/"+project, nil)
	a.Terminate(func() {})
	a.Start() // which sweeps
	c.await("the bucket is empty", func() bool { return len(bucket.blobs()) == 0 })

	t.Setenv("AWS_SECRET_ACCESS_KEY", "wrong")
	command := exec.Command(harness.Binary(t), "status", "shop", "--data", c.dataDir(), "--database", c.database, "--storage", c.storage)
	if output, err := command.CombinedOutput(); err == nil || !strings.Contains(string(output), "403") {
		t.Errorf("a wrong key gave %v: %s", err, output)
	}
}
