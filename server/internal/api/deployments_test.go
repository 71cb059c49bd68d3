package api

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"libretto/plugins"
	"libretto/server/internal/engine"
	"libretto/server/internal/sandbox"
	"libretto/server/internal/wire"
)

// newDeployer is newClient with an engine that has no grant. It also gives a project of the first example.
func newDeployer(t *testing.T) (client, wire.Project) {
	c := newClient(t)
	box, err := sandbox.New(t.Context(), plugins.Builtin, filepath.Join(c.data, "cache"))
	must(t, err)
	t.Cleanup(box.Close)
	c.server.Engine, err = engine.New(t.Context(), engine.Config{Store: c.server.Store, Sandbox: box, Dir: c.data, Log: c.server.Log})
	must(t, err)
	t.Cleanup(c.server.Engine.Close)
	must(t, c.server.Engine.Supervise())
	return c, want[wire.Project](c.do("POST", "/api/v1/projects", wire.NewProject{Name: "Site", Example: "static-site"}), http.StatusCreated)
}

func (c client) plan(request wire.PlanRequest) wire.DeploymentPlan {
	c.t.Helper()
	return want[wire.DeploymentPlan](c.do("POST", "/api/v1/plans", request), http.StatusCreated)
}

func (c client) apply(plan wire.DeploymentPlan) answer {
	return c.do("POST", "/api/v1/plans/"+plan.ID+"/apply", wire.ApplyRequest{})
}

// follow waits for the run that an answer has started. It gives the deployment, its address, and the run's events.
func (c client) follow(started answer) (wire.Deployment, string, string) {
	c.t.Helper()
	address := "/api/v1/deployments/" + want[wire.Deployment](started, http.StatusAccepted).ID
	events := c.do("GET", address+"/events", nil).expect(http.StatusOK).body
	return want[wire.Deployment](c.do("GET", address, nil), http.StatusOK), address, string(events)
}

func TestTheLifeOfADeployment(t *testing.T) {
	c, project := newDeployer(t)
	plan := c.plan(wire.PlanRequest{Name: "blog", Create: true, Project: project.ID,
		Inputs: map[string]json.RawMessage{"title": []byte(`"<script>"`)}, InputTexts: map[string]string{"port": "9443"}})
	if listed := want[wire.DeploymentList](c.do("GET", "/api/v1/deployments", nil), http.StatusOK); len(plan.Changes) != 4 || len(listed.Items) != 0 {
		t.Fatalf("the plan %+v left the deployments %+v", plan, listed)
	}
	d, address, events := c.follow(c.apply(plan))
	if d.Status != wire.DeploymentReady || string(d.Outputs["address"]) != `"https://localhost:9443/"` || !strings.Contains(events, "Wrote www/index.html") {
		t.Fatalf("%+v\n%s", d, events)
	}
	if rest := c.with("Last-Event-ID", d.Run.ID+".2").do("GET", address+"/events", nil).body; !bytes.HasPrefix(rest, []byte("id: "+d.Run.ID+".3\n")) {
		t.Errorf("the stream went on with %.80s", rest)
	}
	if page := c.do("GET", address+"/file?path=www/index.html", nil).expect(http.StatusOK); !bytes.Contains(page.body, []byte("&lt;script&gt;")) ||
		!strings.HasPrefix(page.header.Get("Content-Disposition"), "attachment") {
		t.Errorf("the page came as %v\n%s", page.header, page.body)
	}
	for _, path := range []string{"../../../secret.key", "www", "absent"} {
		c.do("GET", address+"/file?path="+path, nil).refused(http.StatusNotFound, "no file")
	}
	if modes := archived(t, c.do("GET", address+"/workspace.tar.gz", nil).body); len(modes) != 5 || modes["blog/tls/certificate.key"] != 0o600 {
		t.Errorf("the archive has %v", modes)
	}

	// It needs its project no longer, and keeps the inputs that a change leaves out.
	c.do("DELETE", "/api/v1/projects/"+project.ID, nil).expect(http.StatusNoContent)
	key := c.do("GET", address+"/file?path=tls/certificate.key", nil).body
	d, _, _ = c.follow(c.apply(c.plan(wire.PlanRequest{Name: "blog", InputTexts: map[string]string{"host_name": "www.example.org"}})))
	if string(d.Outputs["address"]) != `"https://www.example.org:9443/"` || !bytes.Equal(key, c.do("GET", address+"/file?path=tls/certificate.key", nil).body) {
		t.Errorf("after a change of the host name, the key differs or the outputs are %s", d.Outputs)
	}
	if reset := c.plan(wire.PlanRequest{Name: "blog", Inputs: map[string]json.RawMessage{"port": []byte("null")}}); string(reset.Changes[0].Values[0].New) != "8443" {
		t.Errorf("null gave %+v", reset.Changes)
	}

	d, _, _ = c.follow(c.do("DELETE", address, nil))
	left, _ := os.ReadDir(filepath.Join(c.data, "deployments"))
	if files := want[wire.WorkspaceFileList](c.do("GET", address+"/files", nil), http.StatusOK); d.Status != wire.DeploymentDeleted || len(d.Nodes)+len(files.Items)+len(left) > 0 {
		t.Errorf("deleting left %+v, %v and %v", d, files, left)
	}
}

// archived gives the modes of the files in a tarball.
func archived(t *testing.T, data []byte) map[string]int64 {
	compressed, err := gzip.NewReader(bytes.NewReader(data))
	must(t, err)
	modes := map[string]int64{}
	archive := tar.NewReader(compressed)
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		modes[header.Name] = header.Mode
	}
	return modes
}

func TestAPlanAppliesOnceAndOnlyToItsState(t *testing.T) {
	c, project := newDeployer(t)
	order := wire.PlanRequest{Name: "blog", Create: true, Project: project.ID}
	first, rival := c.plan(order), c.plan(order)
	_, address, _ := c.follow(c.apply(first))
	c.apply(first).refused(http.StatusConflict, "applied already")
	c.apply(rival).refused(http.StatusConflict, "stale-plan")
	c.do("POST", "/api/v1/plans", order).refused(http.StatusConflict, `name-in-use a deployment named "blog" exists already`)
	c.do("POST", address+"/cancel", nil).refused(http.StatusConflict, "nothing is running")

	deletion := c.plan(wire.PlanRequest{Name: "blog", Destroy: true})
	c.follow(c.apply(c.plan(wire.PlanRequest{Name: "blog", InputTexts: map[string]string{"theme": "dark"}})))
	c.apply(deletion).refused(http.StatusConflict, "has changed")

	// The name is free again, and the old address does not reach its new bearer.
	c.follow(c.do("DELETE", address, nil))
	c.follow(c.apply(c.plan(order)))
	c.do("DELETE", address, nil).refused(http.StatusConflict, "deleted already")

	order.Name = "another"
	c.follow(c.apply(c.plan(order)))
	var names []string
	for page := (wire.DeploymentList{}); len(names) == 0 || page.Next != ""; {
		page = want[wire.DeploymentList](c.do("GET", "/api/v1/deployments?limit=1&project="+project.ID+"&after="+page.Next, nil), http.StatusOK)
		names = append(names, page.Items[0].Name)
	}
	if !slices.Equal(names, []string{"another", "blog"}) {
		t.Errorf("the list has %v", names)
	}
}

func TestRefusedInputsAreNamed(t *testing.T) {
	c, project := newDeployer(t)
	inputs := map[string]string{"port": "80", "host_name": "a; root /", "theme": "dark", "titel": "x"}
	refusal := want[wire.Error](c.do("POST", "/api/v1/plans", wire.PlanRequest{Name: "blog", Project: project.ID, InputTexts: inputs}), http.StatusUnprocessableEntity)
	var fields []string
	for _, field := range refusal.Fields {
		fields = append(fields, field.Field)
	}
	if slices.Sort(fields); !slices.Equal(fields, []string{"host_name", "port", "titel"}) || len(refusal.Diagnostics) != 3 {
		t.Errorf("%+v", refusal)
	}
	c.do("POST", "/api/v1/plans", wire.PlanRequest{Name: "../x", Project: project.ID}).refused(http.StatusUnprocessableEntity, "cannot name")
}

func TestAnotherTeamSeesNoDeployment(t *testing.T) {
	c, project := newDeployer(t)
	order := wire.PlanRequest{Name: "blog", Project: project.ID}
	_, address, _ := c.follow(c.apply(c.plan(order)))
	stranger := c.stranger()
	for _, request := range []string{"GET ", "DELETE ", "POST /cancel", "GET /events", "GET /files", "GET /file?path=nginx.conf", "GET /workspace.tar.gz"} {
		method, path, _ := strings.Cut(request, " ")
		stranger.do(method, address+path, nil).refused(http.StatusNotFound, "deployment")
	}
	stranger.apply(c.plan(order)).refused(http.StatusNotFound, "plan")
	stranger.do("POST", "/api/v1/plans", order).refused(http.StatusNotFound, "project")
	stranger.do("POST", "/api/v1/plans", wire.PlanRequest{Name: "blog", Destroy: true}).refused(http.StatusNotFound, "blog")
	stranger.do("POST", "/api/v1/plans", wire.PlanRequest{Name: "blog", Team: project.Team}).refused(http.StatusForbidden, "team")
	if list := want[wire.DeploymentList](stranger.do("GET", "/api/v1/deployments", nil), http.StatusOK); len(list.Items) > 0 {
		t.Errorf("the stranger's list has %+v", list)
	}
}
