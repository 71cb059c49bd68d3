package harness

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// Await waits for a condition to hold.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	poll(t, what, 2*time.Minute, 20*time.Millisecond, holds)
}

// AwaitLong is Await for a condition that takes minutes, and is costly to ask.
func AwaitLong(t testing.TB, what string, holds func() bool) {
	t.Helper()
	poll(t, what, 5*time.Minute, 200*time.Millisecond, holds)
}

func poll(t testing.TB, what string, limit, pause time.Duration, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(pause) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// Exists reports whether there is such a file.
func Exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

// Expect runs a command, checks its exit status and that it prints some texts, and gives all that it prints.
func Expect(t testing.TB, cmd *exec.Cmd, status int, texts ...string) string {
	t.Helper()
	printed, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%s: %v, want the status %d\n%s", cmd.Args[1:], err, status, printed)
	}
	for _, text := range texts {
		if !bytes.Contains(printed, []byte(text)) {
			t.Fatalf("%s did not print %q:\n%s", cmd.Args[1:], text, printed)
		}
	}
	return string(printed)
}

// ExpectNotStored checks that no file below a folder holds a text.
func ExpectNotStored(t testing.TB, dir, text string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(name); bytes.Contains(data, []byte(text)) {
			t.Errorf("%s holds %q", name, text)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
