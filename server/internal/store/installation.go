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

// join reads the key, and checks that it and the blob store are those of the database. A process with
// others would store what the rest cannot read. The first to open a database makes them its own.
func (s *Store) join(ctx context.Context) error {
	var proof []byte
	read := func(c conn) error { return c.row(ctx, `SELECT id, sealed FROM installation`).Scan(&s.folder, &proof) }
	err := read(s.read)
	if errors.Is(err, sql.ErrNoRows) {
		err = s.write(ctx, func(tx conn) error {
			if err := read(tx); !errors.Is(err, sql.ErrNoRows) {
				return err
			}
			return errors.Join(s.found(ctx, tx), read(tx))
		})
	}
	if err != nil {
		return err
	}
	if s.box, err = secrets.Open(s.dir, false); err == nil {
		_, err = s.box.UnsealBytes(proof)
	}
	if err != nil && s.shared {
		return fmt.Errorf("all its servers need the same key, so copy that of the first to %s: %w", filepath.Join(s.dir, secrets.KeyFile), err)
	} else if err != nil {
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

func markOf(folder string) string { return folder + ".txt" }

func (s *Store) found(ctx context.Context, tx conn) error {
	box, err := secrets.Open(s.dir, true)
	if err != nil {
		return err
	}
	id := newID()
	if err := s.blobs.Put(ctx, markOf(id), strings.NewReader("The folder "+id+" holds the encrypted files of a Libretto database.\n")); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO installation (id, sealed) VALUES ($1, $2)`, id, box.SealBytes([]byte(id)))
}
