package api

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"libretto/server/internal/wire"
)

func TestOnlyAnAdministratorGrants(t *testing.T) {
	admin, _ := newDeployer(t)
	user := admin.stranger()
	team := want[wire.Session](user.do("GET", "/api/v1/session", nil), http.StatusOK).Teams[0].ID
	const address = "/api/v1/environments/lab"
	lab := wire.Environment{Exec: true, Teams: []string{"main"}, Credentials: []wire.Credential{{Name: "token", Value: "sesame"}}}
	user.do("PUT", address, lab).refused(http.StatusForbidden, "administrator")
	user.do("POST", "/api/v1/plugins", wire.NewPlugin{}).refused(http.StatusForbidden, "administrator")
	if saved := admin.do("PUT", address, lab).expect(http.StatusOK); strings.Contains(string(saved.body), "sesame") {
		t.Errorf("the credential came back: %s", saved.body)
	}
	user.do("DELETE", address, nil).refused(http.StatusForbidden, "administrator")

	project := want[wire.Project](user.do("POST", "/api/v1/projects", wire.NewProject{Name: "App", Example: "web-application"}), http.StatusCreated)
	order := wire.PlanRequest{Name: "app", Project: project.ID}
	user.do("POST", "/api/v1/plans", order).refused(http.StatusUnprocessableEntity, "starts processes")
	order.Environment = "lab"
	user.do("POST", "/api/v1/plans", order).refused(http.StatusUnprocessableEntity, "in which this team may deploy")

	lab.Teams, lab.Credentials[0].Value = []string{team}, ""
	admin.do("PUT", address, lab).expect(http.StatusOK)
	if seen := want[wire.EnvironmentList](user.do("GET", "/api/v1/environments", nil), http.StatusOK).Items; len(seen) != 1 || len(seen[0].Credentials) != 0 {
		t.Errorf("the user sees %+v", seen)
	}
	plan := user.plan(order)
	lab.Exec = false
	admin.do("PUT", address, lab).expect(http.StatusOK)
	user.apply(plan).refused(http.StatusUnprocessableEntity, "starts processes")
}

func TestAnArtifactIsDownloadedOnlyFromAListedHost(t *testing.T) {
	c, _ := newDeployer(t)
	var reached atomic.Bool
	unlisted := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Store(true) }))
	defer unlisted.Close()
	listed := httptest.NewServer(http.RedirectHandler(unlisted.URL, http.StatusFound))
	defer listed.Close()
	c.do("PUT", "/api/v1/environments/lab", wire.Environment{Teams: []string{"main"}, HTTP: []wire.HTTPHost{{Host: listed.Listener.Addr().String()}}}).expect(http.StatusOK)
	order := func(server *httptest.Server) wire.PlanRequest {
		project := want[wire.Project](c.do("POST", "/api/v1/projects/import?filename=a.yaml", []byte(`tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
service_template: { node_templates: { a: { type: Component, interfaces: { Standard: { operations: { create: "`+server.URL+`/a.wasm" } } } } } }`)), http.StatusCreated)
		return wire.PlanRequest{Name: "a", Environment: "lab", Project: project.ID}
	}
	c.do("POST", "/api/v1/plans", order(unlisted)).refused(http.StatusUnprocessableEntity, "is not granted")
	if d, _, _ := c.follow(c.apply(c.plan(order(listed)))); !strings.Contains(d.Run.Error, "not allowed") || reached.Load() {
		t.Errorf("the run ended with %q; the other host was reached: %v", d.Run.Error, reached.Load())
	}
}
