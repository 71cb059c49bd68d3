package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const (
	// maxApart bounds the transactions that run beside the writer.
	maxApart = 4
	// A connection whose packets vanish gives no error, so nothing waits on one for longer than this.
	connectPatience     = 5 * time.Second
	queryPatience       = time.Minute
	transactionPatience = 10 * time.Minute
)

// What a transaction starts with. The database ends that of a process which has stalled, and so frees its locks.
const (
	limitIdling  = `SELECT set_config('idle_in_transaction_session_timeout', '10s', TRUE)`
	becomeWriter = limitIdling + `, pg_advisory_xact_lock(hashtext('libretto'), 1)`
	// becomeMigrator lasts until the connection is closed.
	becomeMigrator = `SELECT pg_advisory_lock(hashtext('libretto'), 2)`
)

func (s *Store) openPostgres(ctx context.Context, address string) error {
	if !strings.HasPrefix(address, "postgres://") && !strings.HasPrefix(address, "postgresql://") {
		return errors.New("its URL must start with postgres://")
	}
	config, err := pgx.ParseConfig(address)
	if err != nil { // which may quote the password
		return errors.New("its URL is not valid; the form is postgres://USER:PASSWORD@HOST:PORT/NAME?sslmode=MODE, with special characters percent-encoded, and any file that it names must be readable")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectPatience)
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "libretto")
	// At any stricter level, a writer would read from before it had the lock.
	config.RuntimeParams["default_transaction_isolation"] = "read committed"
	pool := func(size int) *sql.DB { return limit(stdlib.OpenDB(*config), size) }
	s.writer, s.apart, s.readers = pool(1), pool(maxApart), pool(maxReaders)

	migrator := pool(1)
	defer migrator.Close()
	var encoding string
	if err := migrator.QueryRowContext(ctx, `SHOW server_encoding`).Scan(&encoding); err != nil {
		return err
	} else if encoding != "UTF8" {
		return fmt.Errorf("its encoding is %s; create it with ENCODING 'UTF8'", encoding)
	}
	if _, err := migrator.ExecContext(ctx, becomeMigrator); err != nil {
		return err
	}
	return s.migrate(ctx, goose.DialectPostgres, migrator, func() error { return nil })
}

func limit(db *sql.DB, connections int) *sql.DB {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}
