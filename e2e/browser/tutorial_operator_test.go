package browser

import (
	"os/exec"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// e2e/docs runs the tutorial's commands. This is its one step in the browser.
func TestTheOperatorTutorial(t *testing.T) {
	_, design, _ := strings.Cut(read(t, harness.Root(), "docs", "tutorial-operator.md"), "```yaml file=notice/service.yaml\n")
	design, _, _ = strings.Cut(design, "```")
	s := start(t)
	apply := exec.CommandContext(t.Context(), harness.Binary(t), "apply", "lobby", "-", "--input", "message=Closed", "--yes", "--data", s.server.Data)
	apply.Dir, apply.Stdin = t.TempDir(), strings.NewReader(design)
	if printed, err := apply.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	s.Click("a", "Deployments")
	s.Find(labelled("Deployments"), "lobby")
}
