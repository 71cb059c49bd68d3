package browser

import (
	"os"
	"path/filepath"
	"testing"
)

const waitingDesign = `tosca_definitions_version: tosca_2_0
imports:
- profile: libretto:1.0
service_template:
  inputs:
    gate: { type: string }
  node_templates:
    worker:
      type: Component
      interfaces:
        Standard:
          operations:
            create:
              implementation: create.sh
              inputs: { gate: { $get_input: gate } }
`

// The script waits for the test to write a file, and exits with the status that this holds.
const waitingScript = `echo "<b>waiting</b>" >&2
until [ -s "$gate" ]; do [ -d "${gate%/*}" ] || exit; sleep 0.05; done
status=$(cat "$gate")
rm "$gate"
exit "$status"
`

func TestARunIsFollowedCancelledAndTriedAgain(t *testing.T) {
	gate := filepath.Join(t.TempDir(), "gate")
	exitWith := func(status string) {
		if err := os.WriteFile(gate, []byte(status), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	s := start(t, "--allow", "exec")
	s.importFile(write(t, entry, waitingDesign))
	s.Click("button", "Files")
	s.Pick(".sidebar input[type=file]", write(t, "create.sh", waitingScript))
	s.Find("[data-file='create.sh']", "")
	s.Find(".problems", "No problems")
	s.Click("button", "Deploy")
	s.Fill("[data-input=gate] input", gate)
	s.Click("button", "Review the plan")
	s.Find(".notice", "exec")

	begin := func() {
		s.Click("button.primary", "Deploy")
		s.Find("[data-step=running] .log", "<b>waiting</b>")
	}
	begin()
	s.Screenshot("running")
	s.Click("button", "Cancel")
	s.Find("[data-status=failed]", "")

	s.Click("button", "Try again")
	begin()
	exitWith("3")
	s.Find("[data-step=failed] .tone-error.log", "3")
	s.Find("[data-status=failed]", "")
	s.Screenshot("stopped")

	s.Click("button", "Try again")
	begin()
	exitWith("0")
	s.Find("[data-status=ready]", "")
}
