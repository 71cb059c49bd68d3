package sandbox

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func scriptBench(t *testing.T, outputs ...string) *bench {
	b := newBench(t)
	b.Exec, b.Request.Outputs = true, outputs
	return b
}

func TestAScriptNeedsTheGrant(t *testing.T) {
	_, err := newBench(t).handle(t.Context(), "op.sh", "true")
	wantError(t, err, "--allow exec")
}

func TestAScriptGetsItsInputsAndNothingOfOurs(t *testing.T) {
	t.Setenv("SERVER_SECRET", "leaked")
	b := scriptBench(t, "all")
	b.input("text", "$(id) `id` \"\né")
	b.input("list", []any{1, "a"})
	b.input("none", nil)
	printed, err := b.handle(t.Context(), "op.sh", `
echo logged >> "$LOG_FILE"; printf unfinished >&2
printf '%s|' "$text" "$list" "${none-unset}" "${SERVER_SECRET-unset}" "$LIBRETTO_NODE" "$LIBRETTO_OPERATION" "$LIBRETTO_STEP_KEY" *`)
	if want := "$(id) `id` \"\né|[1,\"a\"]|unset|unset|web[1]|create|key|op.sh|"; printed != want || b.log() != "logged\nunfinished" {
		t.Errorf("it printed %q and logged %q, %v", printed, b.log(), err)
	}
}

func TestReservedVariablesAreRefused(t *testing.T) {
	for _, name := range []string{"PATH", "LD_PRELOAD", "BASH_ENV", "BASH_FUNC_x%%", "LIBRETTO_NODE", "a=b"} {
		b := scriptBench(t)
		b.input(name, "x")
		_, err := b.handle(t.Context(), "op.sh", "echo ran")
		wantError(t, err, name)
		if b.log() != "" {
			t.Errorf("the script ran with %s", name)
		}
	}
}

func TestLegacyScriptsExportTheirOutputs(t *testing.T) {
	for _, ending := range []string{
		"", "exit 0", "trap 'echo bye' EXIT", "trap 'echo bye' EXIT; exit", "set -eu; cd /",
		"exec true", "set -eux; false && exec false; exec env true", "(id=2; exec true); exec 5>&1; echo >&5", "unset=1; exec 2>&2; unset unset", "f() { exec true; }; f",
	} {
		b := scriptBench(t, "id", "unset")
		b.Request.Legacy = true
		outputs, err := b.handle(t.Context(), "op.sh", "echo chatter $#\nexport id='a=1\nb' other=2\n"+ending)
		if outputs != `{"id":"a=1\nb"}` || !strings.HasPrefix(b.log(), "chatter 0") {
			t.Errorf("ending with %q: %s, %v, and the log %q", ending, outputs, err, b.log())
		}
	}
	for _, script := range []string{"exit 3", "(exit 3)", "set -e; (exit 3); true"} {
		b := scriptBench(t, "id")
		b.Request.Legacy = true
		_, err := b.handle(t.Context(), "op.sh", script)
		wantError(t, err, "status 3")
	}
}

func TestOutputsAreNeverLostSilently(t *testing.T) {
	b := scriptBench(t, "id")
	b.Request.Legacy = true
	if outputs, err := b.handle(t.Context(), "op.py", "import os\nos.environ['id'] = '7'\nos.execvp('true', ['true'])"); outputs != `{"id":"7"}` {
		t.Errorf("after os.execvp: %s, %v", outputs, err)
	}
	for name, script := range map[string]string{"op.py": "import os\nos._exit(0)", "op.sh": "id=7; builtin exec true"} {
		_, err := b.handle(t.Context(), name, script)
		wantError(t, err, "loses its outputs")
	}
}

func TestANoisyScriptIsCutButNotStopped(t *testing.T) {
	b := scriptBench(t)
	if _, err := b.handle(t.Context(), "op.sh", "yes | head -c 9000000"); err != nil || !strings.HasSuffix(b.log(), "too long.)") {
		t.Errorf("%v, after %d lines", err, len(b.logged))
	}
}

// pipe makes a named pipe in the workspace, and gives what is written to it once every writer has gone.
func (b *bench) pipe() <-chan string {
	name := filepath.Join(b.dir, "pipe")
	if err := syscall.Mkfifo(name, 0o600); err != nil {
		b.t.Fatal(err)
	}
	heard := make(chan string, 1)
	go func() {
		file, _ := os.Open(name)
		defer file.Close()
		data, _ := io.ReadAll(file)
		heard <- string(data)
	}()
	return heard
}

func await(t *testing.T, heard <-chan string) string {
	select {
	case text := <-heard:
		return text
	case <-time.After(30 * time.Second):
		t.Fatal("a process of the step is still running")
		return ""
	}
}

func TestCancellingEndsTheWholeProcessGroup(t *testing.T) {
	b := scriptBench(t)
	heard := b.pipe()
	ctx, cancel := context.WithCancelCause(t.Context())
	b.Log = func(string) { cancel(errors.New("called off")) }
	_, err := b.handle(ctx, "op.sh", `exec 5> "$LIBRETTO_WORKSPACE/pipe"; trap '' TERM; sleep 60 & echo started; wait`)
	wantError(t, err, "called off")
	await(t, heard)
}

func TestAServiceOutlivesTheStepThatStartsIt(t *testing.T) {
	b := scriptBench(t)
	heard := b.pipe()
	_, err := b.handle(t.Context(), "op.sh", `cd "$LIBRETTO_WORKSPACE"
(for _ in {1..600}; do [ -e go ] && break; sleep 0.05; done; echo chatter; sleep 0.1; echo more; echo alive >&5) 5> pipe &`)
	if err := errors.Join(err, os.WriteFile(filepath.Join(b.dir, "go"), nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	if text := await(t, heard); text != "alive\n" {
		t.Errorf("the service said %q", text)
	}
}

func TestAScriptSavedForWindowsIsRefusedWithTheCause(t *testing.T) {
	for script, want := range map[string]string{"#!/bin/bash\r\ntrue\r\n": "CRLF", "\uFEFF#!/bin/bash -e\nfalse\ntrue\n": "byte order mark"} {
		b := scriptBench(t)
		if _, err := b.handle(t.Context(), "op.sh", script); err == nil || !strings.Contains(b.log(), want) {
			t.Errorf("%q gave %v, and the log %q", script, err, b.log())
		}
	}
}
