package cli_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"os/exec"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

func TestAProjectAndItsSessionOutliveACrash(t *testing.T) {
	const design = "tosca_definitions_version: tosca_2_0 # as it was\r\n"
	server := harness.Serve(t)
	jar, _ := cookiejar.New(nil) // cannot fail
	browser := &http.Client{Jar: jar, Transport: &http.Transport{DisableKeepAlives: true}}
	body := func(response *http.Response, err error) io.Reader {
		t.Helper()
		if err != nil || response.StatusCode >= http.StatusBadRequest {
			t.Fatalf("got %+v, %v", response, err)
		}
		t.Cleanup(func() { _ = response.Body.Close() })
		return response.Body
	}
	get := func(address string) io.Reader { return body(browser.Get(address)) } //nolint:bodyclose // body closes it

	get(server.SignIn)
	created := body(browser.Post(server.URL+"/api/v1/projects/import?filename=shop.yaml", "", strings.NewReader(design))) //nolint:bodyclose // as above
	var project struct{ ID string }
	if err := json.NewDecoder(created).Decode(&project); err != nil {
		t.Fatal(err)
	}
	server.Stop()
	server.Start()

	tar := exec.CommandContext(t.Context(), "tar", "-xzOf", "-", "shop.yaml")
	tar.Stdin = get(server.URL + "/api/v1/projects/" + project.ID + "/csar")
	if got, err := tar.Output(); err != nil || string(got) != design {
		t.Errorf("tar read %q, %v", got, err)
	}
}
