package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/rivermigrate"
)

const (
	// maxApart bounds the transactions that run beside the writer.
	maxApart = 4
	// A connection whose packets vanish gives no error, so nothing waits on one for longer than this.
	connectPatience = 5 * time.Second
	queryPatience   = time.Minute
)

// setUpSession is a statement, as PgBouncer refuses such settings at the start of a connection.
//
// At any stricter isolation, a writer would read from before it had the lock. Each query is written for an index, which
// the planner would pass over while a table has grown since it was analysed. It takes a scan that it cannot avoid
// for costly then, and would compile it.
const setUpSession = `SET default_transaction_isolation = 'read committed';
	SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off`

// What a transaction starts with. The database ends that of a process which has stalled, and so frees its locks.
const (
	// One that stalls in the middle of an answer does not count as idle.
	limitIdling  = `SELECT set_config('idle_in_transaction_session_timeout', '10s', TRUE), set_config('tcp_user_timeout', '10s', TRUE)`
	becomeWriter = limitIdling + `, pg_advisory_xact_lock(hashtext('libretto'), 1)`
	// becomeMigrator lasts until the connection is closed.
	becomeMigrator = `SELECT pg_advisory_lock(hashtext('libretto'), 2)`
	startMigrating = becomeMigrator + `, set_config('idle_session_timeout', '10s', FALSE), set_config('idle_in_transaction_session_timeout', '10s', FALSE)`
	tryToRequeue   = `SELECT pg_try_advisory_xact_lock(hashtext('libretto'), 3)`
)

func (s *Store) openPostgres(ctx context.Context, address string) error {
	if !strings.HasPrefix(address, "postgres://") && !strings.HasPrefix(address, "postgresql://") {
		return errors.New("its URL must start with postgres://")
	}
	var err error
	if s.postgres, err = pgxpool.ParseConfig(address); err != nil { // which may quote the password
		return errors.New("its URL is not valid; the form is postgres://USER:PASSWORD@HOST:PORT/NAME?sslmode=MODE, with special characters percent-encoded, and any file that it names must be readable")
	}
	config := s.postgres.ConnConfig
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectPatience)
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "libretto")
	config.AfterConnect = func(ctx context.Context, c *pgconn.PgConn) error {
		ctx, cancel := context.WithTimeout(ctx, connectPatience)
		defer cancel()
		return c.Exec(ctx, setUpSession).Close()
	}
	s.writer, s.apart, s.readers, s.pulse = s.pool(1), s.pool(maxApart), s.pool(maxReaders), s.pool(1)
	if s.jobs, err = river.NewClient(riverdatabasesql.New(s.apart), jobConfig(slog.New(slog.DiscardHandler))); err != nil {
		return err
	}
	return s.migratePostgres(ctx)
}

func (s *Store) pool(size int) *sql.DB { return limit(stdlib.OpenDB(*s.postgres.ConnConfig), size) }

func (s *Store) migratePostgres(ctx context.Context) error {
	migrator := s.pool(1)
	defer migrator.Close()
	var encoding string
	if err := migrator.QueryRowContext(ctx, `SHOW server_encoding`).Scan(&encoding); err != nil {
		return err
	} else if encoding != "UTF8" {
		return fmt.Errorf("its encoding is %s; create it with ENCODING 'UTF8'", encoding)
	}
	if _, err := migrator.ExecContext(ctx, startMigrating); err != nil {
		return err
	}
	if err := s.migrate(ctx, goose.DialectPostgres, migrator, func() error { return checkDeserted(ctx, s.conn(migrator)) }); err != nil || s.keepsFormat {
		return err
	}
	ofRiver, err := rivermigrate.New(riverdatabasesql.New(migrator), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = ofRiver.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

// checkDeserted keeps the format from changing under servers that know only the old one.
func checkDeserted(ctx context.Context, c conn) error {
	if hasTable, err := c.exists(ctx, `SELECT 1 WHERE to_regclass('servers') IS NOT NULL`); !hasTable {
		return err
	}
	return c.refuseIf(ctx, errOlderInUse, `SELECT 1 FROM servers WHERE expires > `+databaseNow)
}

func limit(db *sql.DB, connections int) *sql.DB {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}
