package engine

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

func TestALockHasOneHolderAndLeavesNoFile(t *testing.T) {
	e := &Engine{Config: Config{Dir: t.TempDir()}}
	var holders, turns atomic.Int32
	var rivals sync.WaitGroup
	for range 8 {
		rivals.Go(func() {
			for turns.Load() < 500 && !t.Failed() {
				lock, err := e.lockFile(t.Context(), "team", "shop")
				if lock != nil {
					turns.Add(1)
					if holders.Add(1) > 1 || !isInPlace(lock.(fileLock).file) {
						t.Error("another has the lock too")
					}
					holders.Add(-1)
					err = lock.Close()
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	rivals.Wait()
	if left, err := os.ReadDir(filepath.Join(e.Dir, "locks")); err != nil || len(left) > 0 {
		t.Errorf("%v is left, with the error %v", left, err)
	}
}
