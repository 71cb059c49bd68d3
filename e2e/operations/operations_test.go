// Package operations_test does with the binary what whoever runs it in production does.
package operations_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
	"libretto/server/pgtest"
)

// design writes its input v to the workspace. Its script waits while the file that v names exists,
// and with v=serve leaves a process running.
const (
	design = `tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
node_types:
  Note:
    derived_from: Component
    properties: { v: { type: string } }
    interfaces:
      Standard:
        inputs: { v: { type: string, value: { $get_property: [ SELF, v ] } } }
        operations: { create: note.sh, delete: note.sh }
service_template:
  inputs:
    v: { type: string }
    password: { type: string, metadata: { sensitive: true } }
  node_templates:
    note: { type: Note, properties: { v: { $get_input: v } } }
  outputs:
    v: { value: { $get_input: v } }
    password: { value: { $get_input: password } }
`
	script = `cd "$LIBRETTO_WORKSPACE"
[ "$LIBRETTO_OPERATION" = create ] || exec rm -f v
echo "writing $v" >&2
echo -n "$v" > v
[ "$v" != serve ] || { sleep 600 >/dev/null 2>&1 & echo -n $! > pid; }
while [ -f "$v" ]; do touch "$v.reached"; sleep 0.02; done
`
	password = "plum-orbit-4471"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, dir, name, text string) string {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	return filepath.Join(dir, name)
}

func source(t testing.TB) string {
	dir := t.TempDir()
	write(t, dir, "note.sh", script)
	write(t, dir, "service.yaml", design)
	return dir
}

// noise gives bytes that do not compress.
func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data) // never fails
	return data
}

// A place is a data directory, with the flags and variables that commands on it need.
type place struct {
	t     testing.TB
	data  string
	flags []string
	env   []string
}

func newPlace(t testing.TB, flags ...string) place {
	return place{t: t, data: t.TempDir(), flags: flags}
}

func onPostgres(t testing.TB) place {
	server, err := pgtest.New()
	must(t, err)
	t.Cleanup(func() { must(t, server.Close()) })
	address, err := server.NewDatabase()
	must(t, err)
	return newPlace(t, "--database", address)
}

func (p place) with(env ...string) place {
	p.env = env
	return p
}

// command takes its arguments apart at spaces.
func (p place) command(args string) *exec.Cmd {
	cmd := exec.CommandContext(p.t.Context(), harness.Binary(p.t), append(strings.Fields(args), p.flags...)...)
	cmd.Env = append(append(os.Environ(), "LIBRETTO_DATA="+p.data), p.env...)
	return cmd
}

// run checks a command's exit status and that it prints some texts, and gives all that it prints.
func (p place) run(status int, args string, texts ...string) string {
	p.t.Helper()
	return harness.Expect(p.t, p.command(args), status, texts...)
}

func wantTexts(t testing.TB, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Fatalf("%q is not in:\n%s", text, got)
		}
	}
}

func (p place) apply(name, v string) {
	p.t.Helper()
	p.run(0, fmt.Sprintf("apply %s %s --yes --allow exec --input v=%s --input password=%s", name, source(p.t), v, password))
}

// workspaceFile reads a file of the one deployment that has it.
func (p place) workspaceFile(name string) string {
	p.t.Helper()
	names, _ := filepath.Glob(p.data + "/deployments/*/workspace/" + name)
	if len(names) != 1 {
		p.t.Fatalf("%s is at %q", name, names)
	}
	text, err := os.ReadFile(names[0])
	must(p.t, err)
	return string(text)
}

func (p place) serve(flags ...string) (*harness.Server, *harness.User) {
	p.t.Helper()
	server := harness.Serve(p.t, append(append(flags, "--data", p.data, "--allow", "exec"), p.flags...)...)
	return server, server.Administrator()
}

type (
	object  = map[string]any
	created struct{ ID, Digest string }
)

func newProject(u *harness.User) string {
	id := harness.Ask[created](u, "POST", "projects", object{"name": "notes"}).ID
	save(u, id, 1, object{"path": "service.yaml", "text": design}, object{"path": "note.sh", "text": script})
	return id
}

func save(u *harness.User, project string, base int, changes ...object) {
	harness.Ask[any](u, "POST", "projects/"+project+"/revisions", object{"base": base, "changes": changes})
}

// launch starts to deploy a project, and gives the deployment's id.
func launch(u *harness.User, name, project, v string) string {
	plan := harness.Ask[created](u, "POST", "plans", object{"name": name, "project": project, "inputs": object{"v": v, "password": password}})
	return harness.Ask[created](u, "POST", "plans/"+plan.ID+"/apply", object{}).ID
}

type deployment struct {
	ID, Name, Status string
	Outputs          map[string]any
}

func status(u *harness.User, id string) deployment {
	return harness.Ask[deployment](u, "GET", "deployments/"+id, nil)
}

func awaitReady(t testing.TB, u *harness.User, id string) {
	t.Helper()
	harness.Await(t, "the deployment", func() bool { return status(u, id).Status == "ready" })
}

func download(t testing.TB, u *harness.User, path string) []byte {
	t.Helper()
	code, reply := u.Send("GET", path, nil)
	if code != http.StatusOK {
		t.Fatalf("%s gave %d: %s", path, code, reply)
	}
	return reply
}

// fetch gives the status and the body, or 0 and the error. The headers are names and values in turn.
func fetch(t testing.TB, client *http.Client, method, address string, body []byte, headers ...string) (int, string) {
	request, err := http.NewRequestWithContext(t.Context(), method, address, bytes.NewReader(body))
	must(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := client.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(reply)
}

func get(t testing.TB, address string) (int, string) {
	return fetch(t, http.DefaultClient, "GET", address, nil)
}

func freeAddress(t testing.TB) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}
