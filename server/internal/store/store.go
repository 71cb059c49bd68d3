// Package store keeps everything that lasts: in an SQLite or a PostgreSQL database, with the same
// queries, and for large files in a blob store.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"libretto/server/internal/blob"
	"libretto/server/internal/secrets"
)

// maxReaders bounds the connections that read at once.
const maxReaders = 8

// Config says where a store is.
type Config struct {
	// Dir is the data directory. It has the key, and whatever the other fields do not put elsewhere.
	Dir string
	// Database is the URL of a PostgreSQL database, or empty for SQLite.
	Database string
	// Storage is where large files go: a directory, or s3://BUCKET/PREFIX.
	Storage string
	// Keys, if any, take the place of the data directory's own.
	Keys secrets.Keys
	// AsItIs opens only a store that exists, and leaves it in its format. That suits nothing but a Snapshot.
	AsItIs bool
}

// Store is an open database with its files. Several processes may have the same one open.
type Store struct {
	// Writes queue for the one connection of writer. On SQLite, apart is the same pool.
	writer, apart, readers *sql.DB
	read                   conn
	// shared is set for PostgreSQL.
	shared bool
	// Only PostgreSQL has these. A presence is renewed through pulse, which nothing else can hold up.
	postgres *pgxpool.Config
	pulse    *sql.DB
	jobs     *river.Client[*sql.Tx]

	dir   string
	blobs blob.Store
	// folder is the one of the blob store that belongs to this database.
	folder string
	box    *secrets.Box
	key    installationKey
	// presence is a shared lock on the data directory.
	presence *flock.Flock
	// formatUse is the formatLock.
	formatUse *flock.Flock
	// keepsFormat is set if it is not to be migrated.
	keepsFormat bool

	followers followers
}

// Open opens a store, creating it or bringing its format up to date.
// One of a newer format is refused and left as it is.
func Open(ctx context.Context, config Config) (*Store, error) {
	s, err := newStore(config)
	if err != nil {
		return nil, err
	}
	if err := s.open(ctx, config); err != nil {
		return nil, fmt.Errorf("%s: %w", s.name(), errors.Join(err, s.Close()))
	}
	return s, nil
}

func newStore(config Config) (*Store, error) {
	dir, err := filepath.Abs(config.Dir)
	if err != nil {
		return nil, err
	}
	s := &Store{dir: dir, shared: config.Database != "", keepsFormat: config.AsItIs, presence: flock.New(dir, flock.SetFlag(os.O_RDONLY))}
	s.formatUse = flock.New(filepath.Join(dir, formatLock))
	s.blobs, err = blob.At(cmp.Or(config.Storage, filepath.Join(dir, blobsFolder)))
	return s, err
}

func (s *Store) name() string {
	if s.shared {
		return "the database"
	}
	return "the data directory " + s.dir
}

func (s *Store) open(ctx context.Context, config Config) error {
	if err := s.enter(ctx); err != nil {
		return err
	}
	if err := s.connect(ctx, config.Database); err != nil {
		return err
	}
	if s.keepsFormat {
		if _, err := storedFormat(ctx, s.read); err != nil {
			return err
		}
	}
	return s.join(ctx, config.Keys)
}

func (s *Store) connect(ctx context.Context, database string) (err error) {
	if s.shared {
		err = s.openPostgres(ctx, database)
	} else {
		err = s.openSQLite(ctx)
	}
	s.read = s.conn(s.readers)
	return s.read.explain(err)
}

// Dir gives the absolute path of the data directory.
func (s *Store) Dir() string { return s.dir }

// Shared reports whether servers on other machines may be using the store.
func (s *Store) Shared() bool { return s.shared }

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.disconnect(), s.presence.Close()) }

func (s *Store) disconnect() (err error) {
	for _, db := range slices.Compact([]*sql.DB{s.pulse, s.readers, s.apart, s.writer}) {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	return errors.Join(err, s.formatUse.Close())
}

// Ping checks that the database answers.
func (s *Store) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, connectPatience)
	defer cancel()
	var one int
	return s.read.row(ctx, `SELECT 1`).Scan(&one)
}

// write runs work, once, in a transaction that is durable when write returns nil. On both databases there
// is one writer at a time among all processes, and it sees all that those before it wrote. So work can
// check a rule and then act on it; it must be short, and must not call write.
func (s *Store) write(ctx context.Context, work func(tx conn) error) error {
	return s.transact(ctx, s.writer, becomeWriter, work)
}

// writeApart is write for work that needs to exclude no other, or only those that change a row which it
// updates first. On PostgreSQL it runs beside the writer.
func (s *Store) writeApart(ctx context.Context, work func(tx conn) error) error {
	return s.transact(ctx, s.apart, limitIdling, work)
}

func (s *Store) transact(ctx context.Context, db *sql.DB, postgresPrelude string, work func(tx conn) error) error {
	// The transaction lasts as long as its context, so the limit on its beginning and its end is a timer.
	life, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	timed := func(act func() error) error {
		if s.shared {
			defer time.AfterFunc(queryPatience, func() { abort(context.DeadlineExceeded) }).Stop()
		}
		if err := act(); err != nil {
			return s.read.explain(cmp.Or(context.Cause(life), err))
		}
		return nil
	}
	var tx *sql.Tx
	if err := timed(func() (err error) { tx, err = db.BeginTx(life, nil); return err }); err != nil {
		return err
	}
	defer func() { _ = timed(tx.Rollback) }() // does nothing after a commit
	c := s.conn(tx)
	if s.shared {
		if err := c.exec(ctx, postgresPrelude); err != nil {
			return err
		}
		if err := checkFence(ctx, c); err != nil {
			return err
		}
	}
	if err := work(c); err != nil {
		return err
	}
	return timed(tx.Commit)
}
