package engine

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"libretto/server/internal/blob"
)

// A fileLock is a runLock that the system takes from a process that dies, and from no other.
type fileLock struct{ file *flock.Flock }

func (e *Engine) lockFile(_ context.Context, team, name string) (runLock, error) {
	dir := filepath.Join(e.Dir, "locks")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	file := flock.New(filepath.Join(dir, blob.Digest([]byte(team+"/"+name))))
	for {
		if locked, err := file.TryLock(); !locked {
			return nil, err
		} else if isInPlace(file) {
			return fileLock{file}, nil
		}
		// Its last holder has removed the file since it was opened.
		if err := file.Close(); err != nil {
			return nil, err
		}
	}
}

func isInPlace(file *flock.Flock) bool {
	held, heldErr := file.Stat()
	named, namedErr := os.Stat(file.Path())
	return heldErr == nil && namedErr == nil && os.SameFile(held, named)
}

func (fileLock) Fence(ctx context.Context) context.Context { return ctx }
func (fileLock) Check() error                              { return nil }
func (fileLock) OnDoubt(func()) func() bool                { return func() bool { return true } }

// Close removes the file first, as only its holder may.
func (l fileLock) Close() error {
	return errors.Join(os.Remove(l.file.Path()), l.file.Close())
}
