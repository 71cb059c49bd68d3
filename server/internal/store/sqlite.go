package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"
)

// Exists reports whether there is a store to open: a PostgreSQL database, or a directory that has been used.
func (c Config) Exists() bool {
	_, err := os.Stat(filepath.Join(c.Dir, databaseFile))
	return err == nil || c.Database != ""
}

func (s *Store) openSQLite(ctx context.Context) error {
	// goose has no lock of its own on SQLite.
	lock := flock.New(filepath.Join(s.dir, migrationLock))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	defer lock.Close()

	// SQLite would create the file for all to read.
	name := filepath.Join(s.dir, databaseFile)
	if err := createPrivate(name); err != nil {
		return err
	}
	address := (&url.URL{Scheme: "file", Path: name}).String() + "?_busy_timeout=30000&_foreign_keys=on&_stmt_cache_size=64"
	s.writer = sql.OpenDB(sqliteWriter(address + "&_synchronous=FULL&_txlock=immediate&_cache_size=-16384"))
	s.apart = limit(s.writer, 1)
	err := s.migrate(ctx, goose.DialectSQLite3, s.writer, func() error {
		if alone, err := s.formatUse.TryLock(); !alone {
			return cmp.Or(err, errOlderInUse)
		}
		_, err := s.writer.ExecContext(ctx, "PRAGMA journal_mode = WAL") // the mode is kept in the file
		return err
	})
	if err == nil {
		err = s.formatUse.Unlock()
	}
	if err == nil {
		err = s.formatUse.RLock()
	}
	if err != nil {
		return err
	}
	if s.readers, err = sql.Open("sqlite3", address+"&_query_only=on"); err == nil {
		limit(s.readers, maxReaders)
	}
	return err
}

// A sqliteWriter is the address of a connection that writes. database/sql replaces that after a cancelled transaction.
type sqliteWriter string

// Driver cuts the write-ahead log back to 16 MiB. SQLite would keep it as large as an upload or a long backup has once made it.
// The journal of a single statement stays in memory, and so off a /tmp that may be small or read-only.
func (sqliteWriter) Driver() driver.Driver {
	return &sqlite3.SQLiteDriver{ConnectHook: func(c *sqlite3.SQLiteConn) error {
		_, err := c.Exec(`PRAGMA journal_size_limit = 16777216; PRAGMA temp_store = MEMORY`, nil)
		return err
	}}
}

func (w sqliteWriter) Connect(context.Context) (driver.Conn, error) {
	return w.Driver().Open(string(w))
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
