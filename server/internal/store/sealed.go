package store

import (
	"context"
	"crypto/sha256"
	"database/sql/driver"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"libretto/server/internal/blob"
	"libretto/server/internal/secrets"
)

// Box gives what encrypts under the key of the data directory.
func (s *Store) Box() *secrets.Box { return s.box }

// openBox reads the key. It makes one only if nothing is stored that a new key could not open.
func (s *Store) openBox(ctx context.Context, dir string) error {
	var inUse bool
	err := s.read.row(ctx, `SELECT EXISTS (SELECT 1 FROM contents) OR EXISTS (SELECT 1 FROM inventory) OR EXISTS (SELECT 1 FROM environments)`).Scan(&inUse)
	if err == nil {
		s.box, err = secrets.Open(dir, !inUse)
	}
	return err
}

// sealed is a document that is encrypted. Scanning NULL leaves the value alone.
type sealed struct {
	box   *secrets.Box
	value any
}

func (s sealed) Value() (driver.Value, error) { return s.box.Seal(s.value) }

func (s sealed) Scan(column any) error {
	switch data := column.(type) {
	case nil:
		return nil
	case []byte:
		return s.box.Unseal(data, s.value)
	}
	return fmt.Errorf("a sealed column holds a %T", column)
}

// stageEncrypted streams a large content to the disk. Its digest and size are those of the plain text.
func (d *Draft) stageEncrypted(content io.Reader) (*blob.Staged, error) {
	hash, counted := sha256.New(), &counter{}
	encrypted, err := d.box.Encrypt(io.TeeReader(content, io.MultiWriter(hash, counted)))
	if err != nil {
		return nil, err
	}
	staged, err := d.blobs.Stage(encrypted)
	if err == nil {
		staged.Digest, staged.Size = hex.EncodeToString(hash.Sum(nil)), counted.size
	}
	return staged, err
}

type counter struct{ size int64 }

func (c *counter) Write(p []byte) (int, error) {
	c.size += int64(len(p))
	return len(p), nil
}

func (d *Draft) openEncrypted(staged *blob.Staged) (io.ReadCloser, error) {
	file, err := staged.Open()
	if err != nil {
		return nil, err
	}
	plain, err := d.box.Decrypt(file)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{plain, file}, nil
}

func (s *Store) openEncrypted(digest string) (io.ReadSeekCloser, error) {
	file, err := s.blobs.Open(digest)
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
