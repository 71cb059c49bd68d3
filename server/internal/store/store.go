// Package store keeps everything that lasts: in an SQLite database, and for
// large files in a blob store beside it. Its SQL runs on PostgreSQL as well.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	_ "github.com/mattn/go-sqlite3" // the driver
	"github.com/pressly/goose/v3"

	"libretto/server/internal/blob"
	"libretto/server/internal/secrets"
)

//go:embed migrations/*.sql
var migrations embed.FS

// maxReaders bounds the connections that read at once.
const maxReaders = 8

// Store is an open data directory. Several processes may have the same one open.
type Store struct {
	// Writes queue for the one connection of writer, not in SQLite's busy loop.
	writer, readers *sql.DB
	read            conn
	blobs           *blob.Store
	box             *secrets.Box
}

// Open opens a data directory, creating it or bringing its format up to date.
// A directory of a newer format is refused and left as it is.
func Open(ctx context.Context, dir string) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	s := &Store{}
	if err := s.open(ctx, dir); err != nil {
		return nil, fmt.Errorf("the data directory %s: %w", dir, errors.Join(err, s.Close()))
	}
	return s, nil
}

// Exists reports whether a directory has been used as a data directory.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, databaseFile))
	return err == nil
}

const databaseFile = "libretto.db"

func (s *Store) open(ctx context.Context, dir string) error {
	// goose has no lock of its own on SQLite.
	lock := flock.New(filepath.Join(dir, "migration.lock"))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()

	// SQLite would create the file for all to read.
	name := filepath.Join(dir, databaseFile)
	if err := createPrivate(name); err != nil {
		return err
	}
	address := (&url.URL{Scheme: "file", Path: name}).String() + "?_busy_timeout=30000&_foreign_keys=on"
	var err error
	if s.writer, err = sql.Open("sqlite3", address+"&_synchronous=FULL&_txlock=immediate"); err != nil {
		return err
	}
	s.writer.SetMaxOpenConns(1)
	if err := s.migrate(ctx); err != nil {
		return err
	}
	if s.readers, err = sql.Open("sqlite3", address+"&_query_only=on"); err != nil {
		return err
	}
	s.readers.SetMaxOpenConns(maxReaders)
	s.readers.SetMaxIdleConns(maxReaders)
	s.read = conn{s.readers}
	if err := s.openBox(ctx, dir); err != nil {
		return err
	}
	s.blobs, err = blob.Open(filepath.Join(dir, "blobs"))
	return err
}

// createPrivate makes an empty file that only its owner can read, unless there is one.
func createPrivate(name string) error {
	file, err := os.OpenFile(name, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	current, newest, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case current > newest:
		return fmt.Errorf("its format is %d, but this Libretto knows only formats up to %d; use a newer Libretto", current, newest)
	case current == newest:
		return nil
	}
	// The mode is kept in the file.
	if _, err := s.writer.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// Close closes the database.
func (s *Store) Close() error {
	var err error
	for _, db := range []*sql.DB{s.readers, s.writer} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	return err
}

// Ping checks that the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.readers.PingContext(ctx) }

// write runs work in a transaction that is durable when write returns nil.
// There is one writer at a time, so work must be short and must not call write.
func (s *Store) write(ctx context.Context, work func(tx conn) error) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := work(conn{tx}); err != nil {
		return err
	}
	return tx.Commit()
}
