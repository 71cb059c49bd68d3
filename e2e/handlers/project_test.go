// Package handlers_test deploys with each handler against the real thing, which each test starts on loopback.
package handlers_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// cache holds the compiled plugins of all the tests, since compiling takes seconds.
var cache string

func TestMain(m *testing.M) {
	var err error
	if cache, err = os.MkdirTemp("", "compiled"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(cache)
	m.Run()
}

const header = "tosca_definitions_version: tosca_2_0\nimports: [ profile: 'libretto:1.0' ]\n"

// A project is a folder to deploy, with a data directory and a folder for all else.
type project struct {
	*testing.T
	dir, data, aside string
}

func newProject(t *testing.T) *project {
	t.Parallel()
	p := &project{t, t.TempDir(), t.TempDir(), t.TempDir()}
	p.must(os.Symlink(cache, filepath.Join(p.data, "cache")))
	return p
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) write(name, text string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(p.dir, name)
	}
	p.must(errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)))
	return name
}

// set writes a file outside the design, and gives its path.
func (p *project) set(name, text string) string { return p.write(filepath.Join(p.aside, name), text) }

func (p *project) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(p.aside, name))
	return strings.TrimSpace(string(data))
}

// command takes its first argument apart at spaces.
func (p *project) command(args string, more ...string) *exec.Cmd {
	cmd := exec.Command(harness.Binary(p), append(strings.Fields(args), more...)...)
	cmd.Dir, cmd.Env = p.dir, append(os.Environ(), "LIBRETTO_DATA="+p.data)
	return cmd
}

func (p *project) run(status int, args string, texts ...string) string {
	p.Helper()
	return harness.Expect(p, p.command(args), status, texts...)
}

// inputs gives the flag for some values.
func (p *project) inputs(values map[string]any) string {
	text, err := json.Marshal(values)
	p.must(err)
	return " --inputs " + p.set("inputs.json", string(text))
}

func (p *project) output(name string) string {
	p.Helper()
	var status struct{ Outputs map[string]any }
	printed, err := p.command("status s --json").Output()
	p.must(errors.Join(err, json.Unmarshal(printed, &status)))
	return fmt.Sprint(status.Outputs[name])
}

func (p *project) same(what string, got, want any) {
	p.Helper()
	if got != want {
		p.Fatalf("%s is %#v, want %#v", what, got, want)
	}
}

func (p *project) await(what string, holds func() bool) {
	p.Helper()
	harness.Await(p, what, holds)
}

// tool runs a program that must succeed.
func (p *project) tool(dir string, env []string, command ...string) {
	p.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	if printed, err := cmd.CombinedOutput(); err != nil {
		p.Fatalf("%s: %v\n%s", command[0], err, printed)
	}
}

// daemon runs a program until the end of the test, and waits until it listens.
func (p *project) daemon(port int, command ...string) {
	p.Helper()
	logged, err := os.CreateTemp(p.aside, "log")
	p.must(err)
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr = logged, logged
	p.must(cmd.Start())
	p.Cleanup(func() {
		_, _, _ = cmd.Process.Kill(), cmd.Wait(), logged.Close()
		if text := p.read(filepath.Base(logged.Name())); p.Failed() {
			p.Logf("%s logged:\n%s", command[0], text[max(0, len(text)-2000):])
		}
	})
	p.await(command[0], func() bool { return !isFree(port) })
}

func isFree(port int) bool {
	sockets, _ := os.ReadFile("/proc/net/tcp")
	return !bytes.Contains(sockets, fmt.Appendf(nil, ":%04X 00000000:0000 0A", port))
}

// isRunning takes a zombie for ended.
func isRunning(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return pid != "" && err == nil && !bytes.Contains(stat, []byte(") Z "))
}

// tricky would run a command, or be changed, if a shell or a template engine read it.
const tricky = "$(echo a) `echo b` 'c' \"d\" {{ 1 + 1 }} ${1 + 1} \\ é\nsecond line"

// design writes the service template, with some words replaced.
func (p *project) design(text string, replacements ...string) {
	p.write("service.yaml", strings.NewReplacer(replacements...).Replace(text))
}
