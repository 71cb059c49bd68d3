package engine

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"libretto/server/internal/blob"
)

// lockPatience outlasts a process that takes a lock only to see whether it is free.
const lockPatience = 250 * time.Millisecond

// A runLock is the right to run a deployment. The system takes it from a process that dies, which is
// how an abandoned run is told from a slow one.
type runLock struct{ file *flock.Flock }

// lock takes a deployment's lock, or gives nil if another has it.
func (e *Engine) lock(team, name string, patience time.Duration) (*runLock, error) {
	dir := filepath.Join(e.Dir, "locks")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	file := flock.New(filepath.Join(dir, blob.Digest([]byte(team+"/"+name))))
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		switch locked, err := file.TryLock(); {
		case locked && isInPlace(file):
			return &runLock{file}, nil
		case locked: // its last holder has removed the file since it was opened
			if err := file.Close(); err != nil {
				return nil, err
			}
		case err != nil || !time.Now().Before(deadline):
			return nil, err
		}
	}
}

func isInPlace(file *flock.Flock) bool {
	held, heldErr := file.Stat()
	named, namedErr := os.Stat(file.Path())
	return heldErr == nil && namedErr == nil && os.SameFile(held, named)
}

// Close frees the lock, and must be called only once. The file goes first, as only its holder may remove it.
func (l *runLock) Close() error {
	return errors.Join(os.Remove(l.file.Path()), l.file.Close())
}
