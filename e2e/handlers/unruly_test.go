package handlers_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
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
	server := harness.Serve(t, "--allow", "exec") // for the script that leaves a link
	jar, _ := cookiejar.New(nil)                  // it has no options to be wrong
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
		plan := call("POST", api+"plans", []byte(`{"name": "`+name+`", "environment": "e", "project": "`+project.ID+`"}`))
		return api + "deployments/" + call("POST", api+"plans/"+plan.ID+"/apply", []byte("{}")).ID
	}
	ended := func(address string) (d deployed) {
		p.await(address, func() bool { d = call("GET", address, nil); return d.Status != "deploying" })
		return d
	}
	unruly := func(how, artifact, to string) string {
		return deploy(how, "{ type: Component, interfaces: { Standard: { operations: { "+
			"create: { implementation: link.sh, inputs: { outside: "+p.aside+" } }, "+
			"start: { implementation: "+artifact+", inputs: { how: "+how+", to: '"+to+"' } } } } } }")
	}

	// Only an installed plugin can ask for HTTP. This one is granted one server, and calls another.
	granted := httptest.NewServer(http.NotFoundHandler())
	defer granted.Close()
	ungranted := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the server that is not granted was called") }))
	defer ungranted.Close()
	code, err := os.ReadFile(p.dir + "/unruly.wasm")
	p.must(err)
	p.set("caller/plugin.wasm", string(code))
	p.set("caller/plugin.json", `{"abi": 1, "name": "caller", "extensions": ["call"], "needs": ["http"]}`)
	p.run(0, "plugin install "+p.aside+"/caller --data "+server.Data)
	p.run(0, "environment set e --http "+granted.Listener.Addr().String()+" --data "+server.Data)
	p.write("a.call", "")
	p.write("link.sh", `ln -s "$outside" "$LIBRETTO_WORKSPACE/link"`)
	p.set("precious", "intact")

	looping := unruly("loop", "a.call", "") // whose time limit is longer than the test
	for want, address := range map[string]string{
		"256 MiB of memory": unruly("hoard", "unruly.wasm", ""),
		"logging more than": unruly("flood", "unruly.wasm", ""),
		"cannot be written": unruly("escape", "unruly.wasm", ""),
		ungranted.Listener.Addr().String() + " is not granted": unruly("phone", "a.call", ungranted.URL),
		"": deploy("other", "{ type: Password }"),
	} {
		if d := ended(address); !strings.Contains(d.Run.Error, want) || (d.Status == "ready") != (want == "") {
			t.Errorf("a deployment is %s with %q, want %q", d.Status, d.Run.Error, want)
		}
	}
	p.same("the file outside", p.read("precious"), "intact")
	p.same("the loop", call("GET", looping, nil).Status, "deploying")
	call("POST", looping+"/cancel", nil)
	p.same("the loop", ended(looping).Status, "failed")
}
