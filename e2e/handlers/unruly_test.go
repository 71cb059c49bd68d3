package handlers_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

type deployed struct {
	ID, Status string
	Run        struct{ Error string }
}

// The sandbox's own tests try each misbehaviour. This one has them happen on a server that others use.
func TestUnrulyPluginsDoNotHoldUpOtherDeployments(t *testing.T) {
	p := newProject(t)
	p.tool(harness.Root(), []string{"GOOS=wasip1", "GOARCH=wasm"}, "go", "build", "-buildvcs=false", "-o", p.dir+"/unruly.wasm", "./server/internal/sandbox/testdata/unruly")
	server := harness.Serve(t)
	jar, _ := cookiejar.New(nil) // it has no options to be wrong
	client := &http.Client{Jar: jar}
	call := func(method, address string, body []byte) (d deployed) {
		request, err := http.NewRequest(method, address, bytes.NewReader(body))
		p.must(err)
		response, err := client.Do(request)
		p.must(err)
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body)
		if response.StatusCode >= 400 && address != server.SignIn {
			p.Fatalf("%s: %s", address, text)
		}
		_ = json.Unmarshal(text, &d) // signing in gives a page
		return d
	}
	call("GET", server.SignIn, nil)
	api := server.URL + "/api/v1/"
	deploy := func(name, node string) string {
		p.write("service.yaml", header+"service_template: { node_templates: { a: "+node+" } }")
		p.run(0, "csar pack . -o "+filepath.Join(p.aside, "a.tar"))
		archive, err := os.ReadFile(filepath.Join(p.aside, "a.tar"))
		p.must(err)
		project := call("POST", api+"projects/import?filename=a.tar", archive)
		plan := call("POST", api+"plans", []byte(`{"name": "`+name+`", "project": "`+project.ID+`"}`))
		return api + "deployments/" + call("POST", api+"plans/"+plan.ID+"/apply", []byte("{}")).ID
	}
	ended := func(address string) (d deployed) {
		p.await(address, func() bool { d = call("GET", address, nil); return d.Status != "deploying" })
		return d
	}
	unruly := func(how string) string {
		return deploy(how, "{ type: Component, interfaces: { Standard: { operations: { create: { implementation: unruly.wasm, inputs: { how: "+how+" } } } } } }")
	}

	looping := unruly("loop")
	for how, want := range map[string]string{"hoard": "256 MiB of memory", "flood": "logging more than"} {
		if d := ended(unruly(how)); !strings.Contains(d.Run.Error, want) {
			t.Errorf("%s ended with %q", how, d.Run.Error)
		}
	}
	p.same("the other deployment", ended(deploy("other", "{ type: Password }")).Status, "ready")
	call("POST", looping+"/cancel", nil)
	p.same("the loop", ended(looping).Status, "failed")
}
