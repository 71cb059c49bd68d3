// Package blob keeps large contents in a directory, each once, under its SHA-256 digest.
package blob

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// abandonedAfter is how long an unfinished file may go without a write before
// it counts as left by a process that died.
const abandonedAfter = 24 * time.Hour

// Store is a directory of contents. Several processes may use it at once.
type Store struct{ contents, temporary string }

// Open creates the directory if need be, and clears it of abandoned files.
func Open(dir string) (*Store, error) {
	s := &Store{contents: filepath.Join(dir, "sha256"), temporary: filepath.Join(dir, "tmp")}
	if err := errors.Join(os.MkdirAll(s.contents, 0o700), os.MkdirAll(s.temporary, 0o700)); err != nil {
		return nil, err
	}
	leftovers, err := os.ReadDir(s.temporary)
	for _, entry := range leftovers {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(s.temporary, entry.Name())) // another process may have been first
		}
	}
	return s, err
}

// Digest returns the name under which a content is kept.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Copy copies r to w, and returns the digest and the size of what passed.
func Copy(w io.Writer, r io.Reader) (digest string, size int64, err error) {
	hash := sha256.New()
	size, err = io.Copy(io.MultiWriter(w, hash), r)
	return hex.EncodeToString(hash.Sum(nil)), size, err
}

// Open returns the content with a digest, or an error that wraps fs.ErrNotExist.
func (s *Store) Open(digest string) (io.ReadSeekCloser, error) {
	name, err := s.nameOf(digest)
	if err != nil {
		return nil, err
	}
	return os.Open(name)
}

// Digests lists the contents.
func (s *Store) Digests() ([]string, error) {
	entries, err := os.ReadDir(s.contents)
	digests := make([]string, len(entries))
	for i, entry := range entries {
		digests[i] = entry.Name()
	}
	return digests, err
}

// Remove removes a content, if the store has it. Those who have it open can still read it.
func (s *Store) Remove(digest string) error {
	name, err := s.nameOf(digest)
	if err == nil {
		err = os.Remove(name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (s *Store) nameOf(digest string) (string, error) {
	if sum, err := hex.DecodeString(digest); err != nil || len(sum) != sha256.Size {
		return "", fmt.Errorf("%q is not a digest: %w", digest, fs.ErrNotExist)
	}
	return filepath.Join(s.contents, digest), nil
}

// Staged is a content that is on the disk but not yet in the store.
type Staged struct {
	// Digest and Size are of the plain text, so the caller, who encrypts it, sets them.
	Digest string
	Size   int64
	store  *Store
	name   string // empty once committed
}

// Stage streams a content to the disk. The caller must Commit or Discard it.
func (s *Store) Stage(r io.Reader) (*Staged, error) {
	file, err := os.CreateTemp(s.temporary, "")
	if err != nil {
		return nil, err
	}
	staged := &Staged{store: s, name: file.Name()}
	if _, err = io.Copy(file, r); err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		staged.Discard()
		return nil, err
	}
	return staged, nil
}

// Open returns the content, until it is committed.
func (b *Staged) Open() (io.ReadCloser, error) { return os.Open(b.name) }

// Commit puts the content into the store for good. It is quick at any size.
func (b *Staged) Commit() error {
	if b.name == "" {
		return nil
	}
	if err := os.Rename(b.name, filepath.Join(b.store.contents, b.Digest)); err != nil {
		return err
	}
	b.name = ""
	dir, err := os.Open(b.store.contents)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// Discard removes the content, unless it has been committed.
func (b *Staged) Discard() {
	if b.name != "" {
		_ = os.Remove(b.name) // Open clears what stays
	}
}
