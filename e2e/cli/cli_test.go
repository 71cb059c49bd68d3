// Package cli_test runs the binary through the scripts in testdata.
package cli_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"libretto/e2e/harness"
)

func TestScripts(t *testing.T) {
	binary := harness.Binary(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("LIBRETTO_DATA", filepath.Join(env.WorkDir, ".data"))
			env.Setenv("LC_ALL", "C.UTF-8")
			env.Setenv("LIBRETTO", binary)
			env.Setenv("ROOT", harness.Root())
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"libretto": func(ts *testscript.TestScript, _ bool, args []string) { run(ts, binary, args) },
			"json":     isJSON,
			"host":     host,
		},
	})
}

// run is "libretto [exits=N] ARGS...". The status must be N, or 0.
func run(ts *testscript.TestScript, binary string, args []string) {
	want := "0"
	if len(args) > 0 && strings.HasPrefix(args[0], "exits=") {
		want, args = strings.TrimPrefix(args[0], "exits="), args[1:]
	}
	got := "0"
	if err := ts.Exec(binary, args...); err != nil {
		got = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if got != want {
		ts.Fatalf("the status is %s, not %s", got, want)
	}
}

// isJSON is "json": the last standard output must be one JSON document.
func isJSON(ts *testscript.TestScript, _ bool, _ []string) {
	if !json.Valid([]byte(ts.ReadFile("stdout"))) {
		ts.Fatalf("standard output is not one JSON document")
	}
}

// host is "host DIR [FILE...]": it serves a directory on loopback at $HOST, and
// writes that address in place of $HOST in the files.
func host(ts *testscript.TestScript, _ bool, args []string) {
	server := httptest.NewServer(http.FileServer(http.Dir(ts.MkAbs(args[0]))))
	ts.Defer(server.Close)
	ts.Setenv("HOST", server.URL)
	for _, name := range args[1:] {
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(strings.ReplaceAll(ts.ReadFile(name), "$HOST", server.URL)), 0o644))
	}
}
