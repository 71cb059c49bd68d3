package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"time"
)

// A large content goes to the blob store, under a new name, before the transaction that gives it a row,
// and leaves it after the one that deletes the row. So no transaction waits for the blob store, and a crash
// can leave a blob over but never a row without its blob. A sweep removes a blob that has no row only
// once it is too old to get one.
const (
	stagedLifetime = 24 * time.Hour
	abandonedAfter = stagedLifetime + 6*time.Hour // with room for clocks that differ
)

// staged is a blob that has no row yet. Its digest and size are those of the plain text.
type staged struct {
	name, digest string
	size         int64
	begun        time.Time
	// saved is set once a transaction has given it a row.
	saved bool
}

func (s *Store) stage(ctx context.Context, content io.Reader) (*staged, error) {
	hash, counted := sha256.New(), &counter{}
	encrypted, err := s.box.Encrypt(io.TeeReader(content, io.MultiWriter(hash, counted)))
	if err != nil {
		return nil, err
	}
	b := &staged{name: s.folder + "/" + newID() + newID(), begun: time.Now()}
	if err := s.blobs.Put(ctx, b.name, encrypted); err != nil {
		return nil, err
	}
	b.digest, b.size = hex.EncodeToString(hash.Sum(nil)), counted.size
	return b, nil
}

type counter struct{ size int64 }

func (c *counter) Write(p []byte) (int, error) {
	c.size += int64(len(p))
	return len(p), nil
}

// save gives a blob its row, unless another has the same content.
func (b *staged) save(ctx context.Context, tx conn) error {
	if now()-b.begun.UnixMilli() > stagedLifetime.Milliseconds() {
		return ConflictError("the files were read more than a day ago; start again")
	}
	added, err := tx.change(ctx, `INSERT INTO contents (digest, size, blob) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, b.digest, b.size, b.name)
	b.saved = b.saved || added
	return err
}

func (s *Store) discard(b *staged) {
	if !b.saved {
		_ = s.blobs.Remove(context.Background(), b.name) // a sweep clears what stays
	}
}

func (s *Store) openBlob(ctx context.Context, name string) (io.ReadSeekCloser, error) {
	file, err := s.blobs.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	plain, err := s.box.DecryptAt(file)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return struct {
		*io.SectionReader
		io.Closer
	}{plain, file}, nil
}

// removeBlobs removes the blobs of contents whose rows have gone. An empty name stands for a small content.
// While a backup may need them, they are left for a sweep.
func (s *Store) removeBlobs(ctx context.Context, names []string) error {
	if len(names) == 0 {
		return nil
	}
	if held, err := s.blobsAreHeld(ctx); held || err != nil {
		return err
	}
	for _, name := range names {
		if name == "" {
			continue
		}
		if err := s.blobs.Remove(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

// abandonedBlobs lists those that a crash has left.
func (s *Store) abandonedBlobs(ctx context.Context) (names []string, err error) {
	entries, err := s.blobs.List(ctx, s.folder)
	for i := 0; i < len(entries) && err == nil; i++ {
		if time.Since(entries[i].Written) < abandonedAfter {
			continue
		}
		var used bool
		if used, err = s.read.exists(ctx, `SELECT 1 FROM contents WHERE blob = $1`, entries[i].Name); err == nil && !used {
			names = append(names, entries[i].Name)
		}
	}
	return names, err
}
