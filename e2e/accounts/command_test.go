// Package accounts_test signs in to the built program, in a browser and from the command line.
package accounts_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A shell runs commands in a folder, with a home of its own.
type shell struct {
	t     *testing.T
	dir   string
	env   []string
	stdin string
}

func newShell(t *testing.T, env ...string) shell {
	home := t.TempDir()
	return shell{t: t, dir: t.TempDir(), env: append([]string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}, env...)}
}

func (s shell) write(name, text string) {
	name = filepath.Join(s.dir, name)
	must(s.t, errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)))
}

func (s shell) typing(text string) shell {
	s.stdin = text
	return s
}

type result struct {
	status         int
	stdout, stderr string
}

// start gives the process of a command line, and the function that waits for it.
func (s shell) start(line string) (*os.Process, func() result) {
	command := exec.CommandContext(s.t.Context(), harness.Binary(s.t), strings.Fields(line)...)
	var stdout, stderr bytes.Buffer
	command.Dir, command.Env, command.Stdin, command.Stdout, command.Stderr = s.dir, s.env, strings.NewReader(s.stdin), &stdout, &stderr
	must(s.t, command.Start())
	return command.Process, func() result {
		_ = command.Wait() // the status says how it ended
		return result{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
	}
}

func (s shell) run(line string) result {
	_, wait := s.start(line)
	return wait()
}

// want runs a command, and checks its status and that it prints a text.
func (s shell) want(status int, text, line string) result {
	s.t.Helper()
	got := s.run(line)
	if got.status != status || !strings.Contains(got.stdout+got.stderr, text) {
		s.t.Fatalf("%s gave %d, not %d with %q:\n%s%s", line, got.status, status, text, got.stdout, got.stderr)
	}
	return got
}
