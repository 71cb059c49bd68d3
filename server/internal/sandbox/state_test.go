package sandbox

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"libretto/plugins/abi"
)

func TestAProgramsStateMovesIntoTheRecordHoweverItEnds(t *testing.T) {
	b := scriptBench(t)
	plugin := NewPlugin(abi.Manifest{Name: "stateful", Needs: []abi.Grant{abi.GrantExec}}, "", unruly.code)
	for _, script := range []string{"printf a >> state", "printf b >> state; exit 1", "printf c >> state; echo cancel; sleep 60", ": > state", "cat state"} {
		b.Request.Operation, b.Request.Folder = "call", t.TempDir() // as on another server
		ctx, cancel := context.WithCancel(t.Context())
		b.logged, b.Log = nil, func(line string) {
			if b.logged = append(b.logged, line); line == "cancel" {
				cancel()
			}
		}
		b.input("call", abi.Message{Exec: &abi.Exec{Command: []string{"sh", "-c", script}, Dir: b.Request.Folder, State: "state"}})
		_, err := builtin.Run(ctx, plugin, b.Job)
		if left, _ := os.ReadDir(b.Request.Folder); len(left) > 0 || !errors.Is(err, ctx.Err()) {
			t.Errorf("%s left %v, %v", script, left, err)
		}
		cancel()
	}
	if b.logged[0] != "abc" {
		t.Errorf("the state is %q", b.logged[0])
	}
}

func TestOnlyAbandonedScratchFoldersAreSwept(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	used, err := newScratch()
	if err != nil {
		t.Fatal(err)
	}
	defer used.remove()
	abandoned, old := filepath.Join(os.TempDir(), scratchPrefix+"1"), time.Now().Add(-time.Hour)
	if err := errors.Join(os.Mkdir(abandoned, 0o700), os.Chtimes(abandoned, old, old), os.Chtimes(used.Name(), old, old)); err != nil {
		t.Fatal(err)
	}
	sweepScratch()
	if left, _ := filepath.Glob(os.TempDir() + "/*"); len(left) != 1 || left[0] != used.Name() {
		t.Errorf("%v are left", left)
	}
}
