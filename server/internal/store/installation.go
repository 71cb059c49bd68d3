package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"libretto/server/internal/secrets"
)

// An installationKey is the key that people handle. It encrypts backups, and the data keys, which lie in
// the database and encrypt all the rest. So replacing it changes one row.
type installationKey struct {
	secrets.Key
	// isOwn is set if it is in the data directory, and was not supplied.
	isOwn bool
}

// Key gives the key that has opened the store, and whether that lies in the data directory.
func (s *Store) Key() (key secrets.Key, isOwn bool) { return s.key.Key, s.key.isOwn }

func (s *Store) keyFile() string { return filepath.Join(s.dir, secrets.KeyFile) }

// keys gives those that are supplied, or else the data directory's.
func (s *Store) keys(supplied secrets.Keys) (secrets.Keys, error) {
	if s.key.isOwn = len(supplied) == 0; s.key.isOwn {
		return secrets.ReadKeys(s.keyFile())
	}
	return supplied, nil
}

// join reads the key, and checks that it and the blob store are those of the database. A process with
// others would store what the rest cannot read. The first to open a database makes them its own.
func (s *Store) join(ctx context.Context, supplied secrets.Keys) error {
	var wrapped []byte
	read := func(c conn) error { return c.row(ctx, `SELECT id, sealed FROM installation`).Scan(&s.folder, &wrapped) }
	err := read(s.read)
	if errors.Is(err, sql.ErrNoRows) {
		err = s.write(ctx, func(tx conn) error {
			if err := read(tx); !errors.Is(err, sql.ErrNoRows) {
				return err
			}
			if err := s.found(ctx, tx, supplied); err != nil {
				return err
			}
			return read(tx)
		})
	}
	if err != nil {
		return err
	}
	if err := s.unlock(supplied, wrapped); err != nil {
		return err
	}
	mark, err := s.blobs.Open(ctx, markOf(s.folder))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("its files are not in this storage, which lacks %s; give the --storage that it was first opened with", markOf(s.folder))
	} else if err != nil {
		return err
	}
	return mark.Close()
}

func (s *Store) unlock(supplied secrets.Keys, wrapped []byte) error {
	keys, err := s.keys(supplied)
	var dataKeys secrets.Keys
	if err == nil {
		dataKeys, s.key.Key, err = keys.Unwrap(wrapped)
	}
	switch {
	case err == nil:
		s.box = dataKeys.Box()
		return nil
	case !s.key.isOwn:
		return fmt.Errorf("%w than the one that was supplied", err)
	case s.shared:
		return fmt.Errorf("all its servers need the same key, so give that with --secret-key-file, or copy it to %s: %w", s.keyFile(), err)
	}
	return fmt.Errorf("its key is needed, in %s or through --secret-key-file: %w", s.keyFile(), err)
}

func (s *Store) found(ctx context.Context, tx conn, supplied secrets.Keys) error {
	keys, err := s.keys(supplied)
	if errors.Is(err, fs.ErrNotExist) {
		keys = secrets.Keys{secrets.NewKey()}
		err = secrets.WriteKeys(s.keyFile(), keys)
	}
	if err != nil {
		return err
	}
	id := newID()
	if err := s.putMark(ctx, id); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO installation (id, sealed) VALUES ($1, $2)`, id, keys[0].Wrap(secrets.Keys{secrets.NewKey()}))
}

func markOf(folder string) string { return folder + ".txt" }

func (s *Store) putMark(ctx context.Context, folder string) error {
	return s.blobs.Put(ctx, markOf(folder), strings.NewReader("The folder "+folder+" holds the encrypted files of a Libretto database.\n"))
}

// Box gives what encrypts all that is stored.
func (s *Store) Box() *secrets.Box { return s.box }
