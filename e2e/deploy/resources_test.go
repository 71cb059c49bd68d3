package deploy_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAForgottenNodeLeavesItsExternalIDs(t *testing.T) {
	p := newProject(t, "")
	remote := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", "/things/17")
		w.WriteHeader(map[string]int{"POST": http.StatusCreated, "GET": http.StatusOK, "DELETE": http.StatusConflict}[r.Method])
		_, _ = w.Write([]byte("{}"))
	}))
	defer remote.Close()
	p.design(`node_templates: { thing: { type: RestResource, properties: { url: "` + remote.URL + `/things" } }, key: { type: Password } }`)
	p.run(0, "environment set api --http "+strings.TrimPrefix(remote.URL, "http://"))
	p.run(0, apply+"--environment api")
	address := remote.URL + "/things/17"
	p.run(0, "status s", "owns "+address)
	if printed := p.run(0, "status s --json"); strings.Count(printed, `"resources"`) != 1 {
		t.Errorf("what a plugin keeps for itself is listed as a resource:\n%s", printed)
	}
	p.run(1, destroy)
	p.run(0, "forget s thing --yes")
	p.run(0, destroy)
	p.run(0, "history s 3", "owned the resource", address)
}
