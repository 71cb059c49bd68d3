// Package heat holds the import and export of HOT against Heat's own code, from Debian's python3-heat.
package heat

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/export"
	"libretto/core/export/hot"
	"libretto/core/load"
	"libretto/core/value"
	"libretto/e2e/harness"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// python runs a script of testdata with the Python that Debian's packages are for.
func python(t testing.TB, stdin []byte, script string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "/usr/bin/python3", append([]string{filepath.Join("testdata", script)}, args...)...)
	command.Stdin, command.Stderr = bytes.NewReader(stdin), &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v; .ci/programs installs Heat\n%s", script, err, &stderr)
	}
	return out
}

// A verdict is what Heat makes of a template.
type verdict struct {
	Parsed map[string]any
	Waits  map[string][]string // for each resource, those that Heat makes before it
	Error  string
}

// askHeat has Heat "parse" or "validate" some templates.
func askHeat(t testing.TB, action string, paths ...string) (verdicts []verdict) {
	t.Helper()
	must(t, json.Unmarshal(python(t, nil, "validate.py", append([]string{action}, paths...)...), &verdicts))
	return verdicts
}

// libretto runs the program, and gives all that it prints and its exit status.
func libretto(t testing.TB, args ...string) (string, int) {
	t.Helper()
	command := exec.CommandContext(t.Context(), harness.Binary(t), args...)
	out, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		must(t, err)
	}
	return string(out), command.ProcessState.ExitCode()
}

func succeed(t testing.TB, args ...string) string {
	t.Helper()
	out, status := libretto(t, args...)
	if status != 0 {
		t.Fatalf("libretto %s: status %d\n%s", strings.Join(args, " "), status, out)
	}
	return out
}

// exported exports a design in memory. The template comes first.
func exported(src load.Source, entry string, inputs map[string]value.Value) ([]export.File, diag.List) {
	design := check.Check(load.Load(src, load.Options{Entry: entry}), check.Options{})
	return export.Run(design, hot.Format, export.Options{Inputs: inputs, List: func(location string) ([]export.File, error) {
		data, err := src.Read(location)
		return []export.File{{From: location, Data: data}}, err
	}})
}

func textOf(found diag.List) string {
	var text strings.Builder
	_ = found.WriteText(&text) // it is memory
	return text.String()
}

func write(t testing.TB, dir, name string, data []byte) string {
	t.Helper()
	name = filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	must(t, os.WriteFile(name, data, 0o644))
	return name
}

// save writes an export to a new folder, and gives the path of its template.
func save(t testing.TB, files []export.File) string {
	dir := t.TempDir()
	for _, f := range files {
		write(t, dir, f.Path, f.Data)
	}
	return filepath.Join(dir, files[0].Path)
}

func same(t testing.TB, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		g, _ := json.Marshal(got) // both come from JSON
		w, _ := json.Marshal(want)
		t.Errorf("%s:\n got %s\nwant %s", what, g, w)
	}
}

func read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	must(t, err)
	return data
}
