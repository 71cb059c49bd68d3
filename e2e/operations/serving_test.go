package operations_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"libretto/e2e/harness"
)

func TestAConfigurationFileGivesTheFlags(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file := write(t, dir, "libretto.yaml", "\uFEFF# as an editor on Windows saves it\r\ndata: kept\r\nallow: [ exec ]\r\nmax-upload: 1KiB\r\nlisten: nowhere\r\n")
	server := harness.Serve(t, "--config", file) // whose --listen and --data win
	u := server.Administrator()
	project := newProject(u)
	awaitReady(t, u, launch(u, "d", project, "1"))
	if code, _ := u.Send("POST", "projects/"+project+"/uploads", make([]byte, 1025)); code != http.StatusRequestEntityTooLarge {
		t.Errorf("a large upload gave %d", code)
	}

	p := place{t: t, data: server.Data}.with("LIBRETTO_CONFIG=" + file)
	p.run(0, "status d") // the variable wins too
	p.run(1, "destroy d --yes", "--allow exec")
	if p.data = ""; !strings.Contains(p.run(1, "status d"), "not found") || !harness.Exists(dir+"/kept/libretto.db") {
		t.Error("the file's data directory was not used")
	}
	for text, want := range map[string]string{
		"\nlisen: x":             `:2: there is no key "lisen"; did you mean "listen"?`,
		"listen: a\nlisten: b":   `"listen" appears twice`,
		"listen: [ a, b ]":       "listen needs a value",
		"public-url:":            "public-url needs a value",
		"keep-runs: 90":          "such as 90d",
		"tls-key: ~/key":         "only a shell",
		"tls-cert: cert.pem":     "tls-key",
		"- listen":               "must hold a map",
		"{}\n---\nrate-limit: 1": "a second YAML document",
		"listen: [":              "bad.yaml:1:",
	} {
		p.run(2, "serve --config "+write(t, dir, "bad.yaml", text), want)
	}
	p.run(2, "serve --config "+dir+"/absent", "no such file")
}

func TestMetricsAndLogsTellWhatHappensAndNoSecret(t *testing.T) {
	t.Parallel()
	p, metrics := onPostgres(t), freeAddress(t)
	server, u := p.serve("--metrics-listen", metrics, "--log-format", "json", "--log-level", "debug")
	id := launch(u, "d", newProject(u), "1")
	awaitReady(t, u, id)
	download(t, u, "deployments/"+id+"/output?name=password")
	get(t, server.SignIn)
	get(t, server.URL+"/made-up")
	if code, _ := get(t, server.URL+"/metrics"); code != http.StatusNotFound {
		t.Errorf("the public address gave %d for the metrics", code)
	}
	var page string
	harness.Await(t, "the count of the run", func() bool {
		_, page = get(t, "http://"+metrics+"/metrics")
		return strings.Contains(page, `libretto_runs_total{kind="apply",status="succeeded"} 1`)
	})
	wantTexts(t, page, `libretto_requests_total{operation="saveProject",status="201"} 1`, `libretto_requests_total{operation="other",status="404"}`,
		`libretto_request_duration_seconds_bucket{operation="saveProject",le="+Inf"} 1`, "# TYPE libretto_request_duration_seconds histogram",
		`libretto_deployments{status="ready"} 1`, "libretto_steps_total{", "libretto_database_up 1", "libretto_runs_unfinished 0", "libretto_data_free_bytes ", "go_goroutines ")

	server.Terminate(func() {})
	log := server.Log()
	for line := range strings.Lines(log) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}
	wantTexts(t, log, `"path":"/signin","status":303`, `"client":"127.0.0.1","user":"admin`, `"run":1,"kind":"apply","status":"succeeded"`, `"msg":"stopping"`)
	database, _ := url.Parse(p.flags[1])
	databasePassword, _ := database.User.Password()
	for _, secret := range []string{password, u.Token, databasePassword, regexp.MustCompile(`\w+$`).FindString(server.SignIn)} {
		if strings.Contains(log+page, secret) {
			t.Errorf("%q is given away", secret)
		}
	}
}

func TestAFloodIsRefusedAndOthersAreServed(t *testing.T) {
	t.Parallel()
	server, u := newPlace(t).serve("--rate-limit", "2")
	var refused atomic.Int64
	var flood sync.WaitGroup
	for range 100 {
		flood.Go(func() {
			if code, reply := get(t, server.URL+"/api/v1/projects"); code == http.StatusTooManyRequests && strings.Contains(reply, "2 requests a second") {
				refused.Add(1)
			}
		})
	}
	if flood.Wait(); refused.Load() == 0 {
		t.Error("no request was refused")
	}
	for range 22 { // past the burst, one who waits for the answers is only slowed
		download(t, u, "projects")
	}
}

// start runs a server that the harness could not reach, until the end of the test, and gives the address that it prints.
func (p place) start(flags string) string {
	cmd := p.command("serve " + flags)
	out, err := os.CreateTemp(p.t.TempDir(), "")
	cmd.Stdout, cmd.Stderr = out, out
	must(p.t, err, cmd.Start(), out.Close())
	p.t.Cleanup(func() { _ = cmd.Wait() }) // reports the kill
	var address []byte
	harness.Await(p.t, "the server", func() bool {
		printed, _ := os.ReadFile(out.Name())
		address = regexp.MustCompile(`http\S+token=\w+`).Find(printed)
		return address != nil
	})
	return string(address)
}
