package deploy_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

func TestIndependentStepsRunTogether(t *testing.T) {
	const nodes = 8
	p := newProject(t, fmt.Sprintf("node_templates: { a: { type: Part, count: %d } }", nodes))
	var releases []func()
	for i := range nodes {
		releases = append(releases, p.mark(fmt.Sprintf("hold-a[%d]-create", i)))
	}
	cmd := p.command(apply)
	p.must(cmd.Start())
	for i := range nodes {
		p.awaitHold(fmt.Sprintf("a[%d]-create", i))
	}
	p.run(1, reapply, "busy")
	for _, args := range []string{"apply s --allow exec", "destroy s --allow exec", "forget s a[0]"} {
		if printed := p.run(1, args, "busy"); strings.Count(printed, "\n") != 1 {
			t.Errorf("%s has not refused at once:\n%s", args, printed)
		}
	}
	p.run(0, "plan s --allow exec", "to create")
	p.run(0, "status s", "is deploying")
	for _, release := range releases {
		release()
	}
	p.must(cmd.Wait())
}

func (p *project) wantOneKey(step string) {
	p.t.Helper()
	if keys := strings.Fields(p.note("keys-" + step)); len(keys) != 2 || keys[0] != keys[1] {
		p.t.Errorf("the attempts of %s had the keys %v", step, keys)
	}
}

func TestACommandIsContinuedHoweverItEnded(t *testing.T) {
	for signal, why := range map[os.Signal]string{os.Kill: "was ended", os.Interrupt: "cancelled"} {
		t.Run(signal.String(), func(t *testing.T) {
			p := newProject(t, pair)
			release := p.mark("hold-app-create")
			cmd := p.command(apply)
			p.must(cmd.Start())
			p.awaitHold("app-create")
			p.must(cmd.Process.Signal(signal))
			if cmd.Wait() == nil {
				t.Error("the command succeeded")
			}
			p.awaitDeath("app-create")
			p.run(0, "status s", "has failed", why)
			release()
			p.run(0, reapply)
			p.wantCalls("db-create app-create app-create")
			p.wantOneKey("app-create")
		})
	}
}

func TestAFailedDeletionIsContinued(t *testing.T) {
	p := newProject(t, pair)
	p.run(0, apply)
	mend := p.mark("fail-app-delete")
	p.run(1, destroy, "status 3", "db delete: blocked")
	mend()
	p.run(0, destroy)
	p.wantCalls("db-create app-create app-delete app-delete db-delete")
	p.wantOneKey("app-delete")
}

// An api is a signed-in client of a server, which shares its data directory with a project.
type api struct {
	*project
	*harness.Server
	token string
}

func (p *project) serve(flags ...string) *api {
	a := &api{project: p, Server: harness.Serve(p.t, flags...)}
	p.data = a.Data
	address, err := url.Parse(a.SignIn)
	p.must(err)
	var session struct{ Token string }
	a.post("/session", fmt.Sprintf(`{"token": %q}`, address.Query().Get("token")), &session)
	a.token = session.Token
	return a
}

// post gives the text of the answer.
func (a *api) post(path, body string, into any) string {
	request, err := http.NewRequestWithContext(a.t.Context(), http.MethodPost, a.URL+"/api/v1"+path, strings.NewReader(body))
	a.must(err)
	request.Header.Set("Authorization", "Bearer "+a.token)
	response, err := http.DefaultClient.Do(request)
	a.must(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	a.must(err)
	a.must(json.Unmarshal(text, into))
	return string(text)
}

// plan uploads the project, and gives the id of a plan for it with the text of the answer.
func (a *api) plan() (id, text string) {
	archive := a.notes + "/project.tar"
	a.run(0, "csar pack . -o "+archive)
	data, err := os.ReadFile(archive)
	a.must(err)
	var project, plan struct{ ID string }
	a.post("/projects/import?name=p", string(data), &project)
	text = a.post("/plans", fmt.Sprintf(`{"name": "s", "project": %q}`, project.ID), &plan)
	return plan.ID, text
}

// deployUntil starts a run, and waits until it is held at a step.
func (a *api) deployUntil(step string) (d deployment, release func()) {
	release = a.mark("hold-" + step)
	id, _ := a.plan()
	a.post("/plans/"+id+"/apply", "{}", &d)
	a.awaitHold(step)
	return d, release
}

func TestAServerResumesByItself(t *testing.T) {
	a := newProject(t, pair).serve("--allow", "exec")
	started, release := a.deployUntil("app-create")
	a.run(1, reapply, "busy")
	if reply := a.post("/deployments/"+started.ID+"/check", "", new(deployment)); !strings.Contains(reply, `"code":"busy"`) {
		t.Errorf("a second run gave %s", reply)
	}
	a.Stop()
	a.awaitDeath("app-create")
	release()
	a.Start()
	a.await("the end of the run", func() bool { return a.status().Status != "deploying" })
	if d := a.status(); d.Status != "ready" || d.Run.ID != started.Run.ID {
		t.Errorf("%+v became %+v", started, d)
	}
	a.wantCalls("db-create app-create app-create")
	a.wantOneKey("app-create")
}

func TestARunIsCancelledThroughTheAPI(t *testing.T) {
	a := newProject(t, pair).serve("--allow", "exec")
	d, _ := a.deployUntil("db-create")
	a.post("/deployments/"+d.ID+"/cancel", "", &d)
	a.await("the cancellation", func() bool { return a.status().Run.Status == "cancelled" })
	a.awaitDeath("db-create")
	a.run(0, destroy)
	a.wantCalls("db-create db-delete")
}

func TestAnUploadedScriptNeedsTheServersGrant(t *testing.T) {
	if id, text := newProject(t, pair).serve().plan(); id != "" || !strings.Contains(text, "--allow exec") {
		t.Errorf("the answer is %s", text)
	}
}
