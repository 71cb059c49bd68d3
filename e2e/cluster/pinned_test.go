package cluster_test

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// Each operation of scripted adds a line to a file of the workspace.
const scripted = `interface_types:
  Care: { operations: { mend: {} }, notifications: { alarm: {} } }
node_types:
  Scripted:
    derived_from: Component
    interfaces:
      Standard: { operations: { create: note.sh, check: check.sh } }
      Care: { type: Care, operations: { mend: note.sh } }
policy_types:
  Watch: {}
service_template:
  node_templates: { app: { type: Scripted } }
  policies:
  - watch: { type: Watch, targets: [ app ], triggers: { mend: { event: Care.alarm, action: [ call_operation: Care.mend ] } } }
`

func (c *cluster) scriptedProject(m member, policies string) string {
	return c.project(m, scripted+policies, "note.sh", `echo $LIBRETTO_OPERATION >> "$LIBRETTO_WORKSPACE/notes"`, "check.sh", `touch "$LIBRETTO_WORKSPACE/checked"`)
}

func (m member) workspaceFile(id, name string) string {
	text, _ := os.ReadFile(filepath.Join(m.Data, "deployments", id, "workspace", name))
	return string(text)
}

func (c *cluster) alarm(m member, id string) {
	harness.Ask[any](m.user, "POST", "deployments/"+id+"/notifications", object{"node": "app", "notification": "Care.alarm"})
}

func TestAnEnvironmentWithProcessesIsPinned(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	a, b := c.serve("a"), c.serve("b")
	environment := object{"teams": []string{"main"}, "exec": true}
	if saved := harness.Ask[struct{ Server string }](b.user, "PUT", "environments/local", environment); saved.Server != "b" {
		t.Errorf("it is pinned to %q", saved.Server)
	}
	id := deploy(a, a, object{"name": "shop", "project": c.scriptedProject(a, ""), "environment": "local"})
	if events := c.follow(a, id); events[len(events)-1].End.Status != "succeeded" {
		t.Fatalf("the other server's live log is %v", events)
	}
	c.alarm(a, id)
	c.alarm(a, id)
	c.awaitRuns()
	c.wantFile(a, id, "notes", "create\nmend\nmend\n")
	if a.workspaceFile(id, "notes") != "" || b.workspaceFile(id, "notes") == "" {
		t.Error("it has not run on its own server")
	}

	command := exec.Command(harness.Binary(t), "destroy", "shop", "--yes", "--data", c.dataDir(), "--database", c.database, "--storage", c.storage)
	if output, err := command.CombinedOutput(); err == nil || !strings.Contains(string(output), "on the server b") {
		t.Errorf("a command elsewhere gave %v: %s", err, output)
	}

	// Without its server a run waits. It can be cancelled, and an administrator can move the environment.
	b.Terminate(func() {})
	deploy(a, a, object{"name": "shop", "replace": []string{"app"}})
	if status, reply := a.user.Send("DELETE", "deployments/"+id, nil); status != http.StatusConflict {
		t.Errorf("a second run gave %d: %s", status, reply)
	}
	if _, reply := a.user.Send("GET", "deployments/"+id, nil); !strings.Contains(string(reply), "waits for the server b") {
		t.Errorf("its status is %s", reply)
	}
	harness.Ask[any](a.user, "POST", "deployments/"+id+"/cancel", nil)
	c.awaitRuns()
	deploy(a, a, object{"name": "shop", "replace": []string{"app"}})
	environment["server"] = "a"
	harness.Ask[any](a.user, "PUT", "environments/local", environment)
	c.awaitRuns()
	c.wantStatus(a, id, "ready")
	b.Start()
	c.wantFile(b, id, "notes", "create\nmend\nmend\ncreate\n")

	harness.Ask[any](b.user, "DELETE", "deployments/"+id, nil)
	c.awaitRuns()
	b.Terminate(func() {})
	b.Start()
	c.await("its old folder is removed", func() bool { return b.workspaceFile(id, "notes") == "" })
}

func TestADeploymentStaysWhereItsProcessesWereAllowed(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	strict, lenient := c.serve("strict"), c.serve("lenient", "--allow", "exec")
	project := c.scriptedProject(strict, "  - drift: { type: DriftCheck, properties: { interval: 1 } }\n")
	if status, reply := strict.user.Send("POST", "plans", object{"name": "shop", "project": project}); !strings.Contains(string(reply), "--allow exec") {
		t.Errorf("a plan gave %d: %s", status, reply)
	}
	id := deploy(lenient, strict, object{"name": "shop", "project": project})
	c.await("it is deployed", func() bool { return c.count(`SELECT COUNT(*) FROM runs WHERE finished IS NOT NULL`) > 0 })
	if lenient.workspaceFile(id, "notes") != "create\n" {
		t.Fatal("it has not run on its own server")
	}
	c.await("a check has fallen due", func() bool {
		status, _ := strict.user.Send("GET", "deployments/"+id+"/file?path=checked", nil)
		return status == http.StatusOK
	})
	c.alarm(strict, id)
	c.await("the notification is acted on", func() bool { return lenient.workspaceFile(id, "notes") == "create\nmend\n" })
}

func TestAfterAMoveFromSQLiteADeploymentStaysWithItsFolder(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	server := harness.ServeAt(t, c.dataDir(), "--allow", "exec")
	old := member{server, server.Administrator()}
	id := deploy(old, old, object{"name": "shop", "project": c.scriptedProject(old, "")})
	c.follow(old, id)
	server.Stop()
	file, data, shared := filepath.Join(t.TempDir(), "backup"), t.TempDir(), []string{"--database", c.database, "--storage", c.storage}
	for _, args := range [][]string{{"backup", "-o", file, "--data", server.Data}, append([]string{"restore", file, "--take-over", "--data", data}, shared...)} {
		if output, err := exec.Command(harness.Binary(t), args...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	c.must(os.Symlink(cache, filepath.Join(data, "cache")))
	c.first, c.admin = harness.ServeAt(t, data, append(shared, "--server-name", "heir", "--allow", "exec")...), old.user
	other := c.serve("other", "--allow", "exec")
	harness.Ask[any](other.user, "POST", "deployments/"+id+"/check", object{})
	c.alarm(other, id)
	c.awaitRuns()
	if notes := (member{Server: c.first}).workspaceFile(id, "notes"); notes != "create\nmend\n" {
		t.Errorf("its own server has noted %q, and the other %q", notes, other.workspaceFile(id, "notes"))
	}
}

func TestACommandWorksOnTheDatabaseWithNoServer(t *testing.T) {
	t.Parallel()
	c, design := newCluster(t), filepath.Join(t.TempDir(), "service.yaml")
	c.must(os.WriteFile(design, []byte(header+"service_template:\n  node_templates: { note: { type: File, properties: { name: note, content: hello } } }\n"), 0o600))
	data := c.dataDir()
	command := exec.Command(harness.Binary(t), "apply", "shop", design, "--yes", "--data", data)
	command.Env = append(os.Environ(), "LIBRETTO_DATABASE="+c.database, "LIBRETTO_STORAGE="+c.storage)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if n := c.count(`SELECT COUNT(*) FROM servers`); n > 0 {
		t.Errorf("%d servers are left", n)
	}

	// A folder that is not stored, as after a move from SQLite, is shared by the server that finds it.
	c.count(`DELETE FROM workspaces RETURNING 1`)
	c.first = harness.ServeAt(t, data, "--database", c.database, "--storage", c.storage)
	c.admin = c.first.Administrator()
	other := c.serve("other")
	c.wantFile(other, harness.Ask[struct{ Items []identified }](other.user, "GET", "deployments", nil).Items[0].ID, "note", "hello")
}
