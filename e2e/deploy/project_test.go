// Package deploy_test deploys services with the binary, and watches what their scripts are asked to do.
package deploy_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"libretto/e2e/harness"
)

// script notes each call, waits while a file hold-NODE-OPERATION exists, and fails if fail-NODE-OPERATION does.
const script = `cd "$notes"
step=$LIBRETTO_NODE-$LIBRETTO_OPERATION
echo "$LIBRETTO_STEP_KEY" >> "keys-$step"
echo "$step${setting:+=$setting}" >> calls
echo "the setting is $setting" >&2
while [ -e "hold-$step" ]; do echo -n . >> "pulse-$step"; sleep 0.02; done
[ ! -e "fail-$step" ] || exit 3
[ "$LIBRETTO_OPERATION" != create ] || echo "id: '$LIBRETTO_NODE/$setting'"
`

const types = `tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
node_types:
  Part:
    derived_from: Component
    properties:
      setting: { type: string, required: false }
    attributes:
      id: { type: string }
    interfaces:
      Standard:
        inputs:
          notes: { type: string, value: NOTES }
          setting: { type: string, required: false, value: { $get_property: [ SELF, setting ] } }
        operations:
          create:
            implementation: op.sh
            outputs: { id: { type: string, mapping: [ SELF, id ] } }
          delete: op.sh
service_template:
`

// A project is a folder to deploy, with a data directory and a folder for its scripts' notes.
type project struct {
	t                testing.TB
	dir, data, notes string
}

// newProject writes a service template, which can use the node type Part.
func newProject(t *testing.T, service string) *project {
	t.Parallel()
	return writeProject(t, service)
}

func writeProject(t testing.TB, service string) *project {
	p := &project{t: t, dir: t.TempDir(), data: t.TempDir(), notes: t.TempDir()}
	p.write("op.sh", script)
	p.design(service)
	return p
}

func (p *project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) design(service string) {
	p.write("service.yaml", strings.Replace(types, "NOTES", p.notes, 1)+strings.ReplaceAll("\n"+service, "\n", "\n  "))
}

func (p *project) write(name, text string) {
	name = filepath.Join(p.dir, name)
	p.must(errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)))
}

// mark makes a file among the notes, and gives the function that removes it.
func (p *project) mark(name string) func() {
	p.must(os.WriteFile(filepath.Join(p.notes, name), nil, 0o600))
	return func() { p.must(os.Remove(filepath.Join(p.notes, name))) }
}

// note gives the lines of a note, joined by spaces.
func (p *project) note(name string) string {
	data, _ := os.ReadFile(filepath.Join(p.notes, name))
	return strings.Join(strings.Fields(string(data)), " ")
}

// wantCalls checks the calls since it was last used.
func (p *project) wantCalls(want string) {
	p.t.Helper()
	if got := p.note("calls"); got != want {
		p.t.Fatalf("the calls are %q, want %q", got, want)
	}
	p.mark("calls")
}

func (p *project) await(what string, holds func() bool) {
	p.t.Helper()
	harness.Await(p.t, what, holds)
}

func (p *project) awaitHold(step string) {
	p.t.Helper()
	p.await(step, func() bool { return p.note("pulse-"+step) != "" })
}

// awaitDeath waits until the script of a step that is held has stopped running.
func (p *project) awaitDeath(step string) {
	p.t.Helper()
	p.await("the end of "+step, func() bool {
		before := p.note("pulse-" + step)
		time.Sleep(500 * time.Millisecond)
		return p.note("pulse-"+step) == before
	})
}

// command takes its arguments apart at spaces.
func (p *project) command(args string) *exec.Cmd {
	cmd := exec.CommandContext(p.t.Context(), harness.Binary(p.t), strings.Fields(args)...)
	cmd.Dir, cmd.Env = p.dir, append(os.Environ(), "LIBRETTO_DATA="+p.data)
	return cmd
}

func (p *project) run(status int, args string, texts ...string) string {
	p.t.Helper()
	return harness.Expect(p.t, p.command(args), status, texts...)
}

// A deployment is what status --json and the API give.
type deployment struct {
	ID, Status string
	Outputs    map[string]any
	Run        struct{ ID, Status, Error string }
}

func (p *project) status() (d deployment) {
	p.t.Helper()
	printed, err := p.command("status s --json").Output()
	p.must(errors.Join(err, json.Unmarshal(printed, &d)))
	return d
}

const (
	apply   = "apply s . --yes --allow exec "
	reapply = "apply s --yes --allow exec "
	destroy = "destroy s --yes --allow exec "

	pair = "node_templates: { app: { type: Part, requirements: [ depends_on: db ] }, db: { type: Part } }"
)
