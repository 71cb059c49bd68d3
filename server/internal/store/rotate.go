package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"libretto/server/internal/secrets"
)

// ErrInUse refuses what can be done only while no other process has the store open.
var ErrInUse = errors.New("a server or another command is using it")

// Rotation says how the key is replaced.
type Rotation struct {
	// To is the new key. Without one, a key is made and put first in the data directory's file.
	To *secrets.Key
	// Live keeps the data key, which the processes that are running have read and cannot read again.
	Live bool
}

// Rotate replaces the key, and adds a data key for all that is stored from now on. One transaction does
// both, after the new key is on the disk. The store must be closed afterwards.
func (s *Store) Rotate(ctx context.Context, r Rotation) error {
	if r.To != nil && *r.To == s.key.Key {
		return errors.New("the new key is the one in use")
	}
	if !s.shared { // or else the row as it was, which the old key opens, would stay in the file
		if _, err := s.writer.ExecContext(ctx, `PRAGMA secure_delete = ON`); err != nil {
			return err
		}
	}
	err := s.write(ctx, func(tx conn) error {
		if !r.Live {
			if err := s.beAlone(ctx, tx); err != nil {
				return fmt.Errorf("%s: %w", s.name(), err)
			}
		}
		return s.rewrap(ctx, tx, r)
	})
	if err == nil && !s.shared {
		_, err = s.writer.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	return err
}

// dataKeys reads them again, with the key that has opened the store.
func (s *Store) dataKeys(ctx context.Context, c conn) (secrets.Keys, error) {
	var wrapped []byte
	if err := c.row(ctx, `SELECT sealed FROM installation`).Scan(&wrapped); err != nil {
		return nil, err
	}
	dataKeys, _, err := secrets.Keys{s.key.Key}.Unwrap(wrapped)
	if err != nil {
		return nil, fmt.Errorf("another command has just replaced the key: %w", err)
	}
	return dataKeys, nil
}

func (s *Store) rewrap(ctx context.Context, tx conn, r Rotation) error {
	dataKeys, err := s.dataKeys(ctx, tx)
	if err != nil {
		return err
	}
	if !r.Live {
		dataKeys = slices.Insert(dataKeys, 0, secrets.NewKey())
	}
	if r.To == nil {
		earlier, err := secrets.ReadKeys(s.keyFile())
		if err != nil {
			return err
		}
		r.To = new(secrets.NewKey())
		if err := secrets.WriteKeys(s.keyFile(), slices.Insert(earlier, 0, *r.To)); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `UPDATE installation SET sealed = $1`, r.To.Wrap(dataKeys))
}

// beAlone fails if another process has the store open.
func (s *Store) beAlone(ctx context.Context, tx conn) error {
	if alone, err := s.presence.TryLock(); err != nil {
		return err
	} else if !alone {
		return ErrInUse
	}
	if !s.shared {
		return nil
	}
	for _, db := range []*sql.DB{s.readers, s.apart} {
		db.SetMaxIdleConns(0)
	}
	// PostgreSQL lists a connection for a moment after it has been closed.
	for deadline := time.Now().Add(2 * time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if err := tx.exec(ctx, `SELECT pg_stat_clear_snapshot()`); err != nil {
			return err
		}
		others, err := tx.exists(ctx, `SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
			AND application_name IN ('libretto', current_setting('application_name'))`)
		if !others || err != nil {
			return err
		}
	}
	return ErrInUse
}
