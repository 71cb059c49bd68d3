package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// The store's own names in the data directory.
const (
	databaseFile  = "libretto.db"
	blobsFolder   = "blobs"
	migrationLock = "migration.lock"
	backupLock    = "backup.lock"
	// formatLock is shared by the processes that have SQLite open, and so count on its format.
	formatLock = "format.lock"
	// restoringMark is there from the start of a restore until its end.
	restoringMark = "restoring"
)

// lockPoll is how often a lock on a file is tried.
const lockPoll = 5 * time.Millisecond

var errNothingStored = errors.New("nothing has been stored in it")

func (s *Store) has(name string) bool {
	_, err := os.Lstat(filepath.Join(s.dir, name))
	return err == nil
}

// enter makes the data directory, and takes the shared lock that shows it to be in use.
// A restore or a rotation, which takes the lock alone, is waited for.
func (s *Store) enter(ctx context.Context) error {
	if s.keepsFormat && !s.shared && !s.has(databaseFile) {
		return errNothingStored
	}
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	if _, err := s.presence.TryRLockContext(ctx, lockPoll); err != nil {
		return err
	}
	if s.has(restoringMark) {
		return errors.New("a restore into " + s.dir + " was cut off; run it again")
	}
	return nil
}

// remove removes entries of the data directory, in order, with any read-only folders in them.
func (s *Store) remove(names []string) error {
	for _, name := range names {
		name = filepath.Join(s.dir, name)
		_ = filepath.WalkDir(name, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(name, 0o700) // RemoveAll reports what matters
			}
			return nil
		})
		if err := os.RemoveAll(name); err != nil {
			return err
		}
	}
	return nil
}
