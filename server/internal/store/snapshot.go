package store

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"path"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// Rows is a part of a table, in a form that is the same for both databases: each value as text or bytes, or nil for NULL.
type Rows struct {
	Table   string     `json:"table"`
	Columns []string   `json:"columns"`
	Values  [][][]byte `json:"values"`
}

// rowsSize is about how much one Rows holds.
const rowsSize = 256 << 10

// A Snapshot is the store as it was at one moment. No blob is removed until it is closed.
type Snapshot struct {
	store  *Store
	tx     *sql.Tx
	hold   *flock.Flock
	tables []table
}

// Format gives the format of the database.
func (s *Store) Format(ctx context.Context) (int64, error) { return storedFormat(ctx, s.read) }

// Serials gives, by the id of each deployment, a number that rises with every change of its state.
func (s *Store) Serials(ctx context.Context) (map[string]int64, error) { return serials(ctx, s.read) }

func serials(ctx context.Context, c conn) (map[string]int64, error) {
	rows, err := collect(ctx, c, func(d *Deployment) []any { return []any{&d.ID, &d.Serial} }, `SELECT id, serial FROM deployments`)
	byID := make(map[string]int64, len(rows))
	for _, d := range rows {
		byID[d.ID] = d.Serial
	}
	return byID, err
}

// Snapshot fixes the state of a store that is in a format. All writers wait until paused has returned,
// so no step starts or ends in that time. It is given the Serials of the snapshot.
func (s *Store) Snapshot(ctx context.Context, format int64, paused func(serials map[string]int64)) (*Snapshot, error) {
	tables, err := schemaOf(ctx, format)
	if err != nil {
		return nil, err
	}
	snapshot := &Snapshot{store: s, tables: tables, hold: flock.New(filepath.Join(s.dir, backupLock))}
	err = s.write(ctx, func(tx conn) (err error) {
		if s.shared {
			err = tx.exec(ctx, `LOCK TABLE deployments IN SHARE MODE`) // journals are written apart
		}
		if err != nil {
			return err
		}
		current, err := snapshot.begin(ctx, format)
		if err == nil {
			paused(current)
		}
		return err
	})
	if err != nil {
		return nil, errors.Join(err, snapshot.Close())
	}
	return snapshot, nil
}

func (n *Snapshot) begin(ctx context.Context, format int64) (_ map[string]int64, err error) {
	if n.tx, err = n.store.readers.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}); err != nil {
		return nil, err
	}
	c := n.store.conn(n.tx)
	if c.postgres {
		err = c.exec(ctx, `SELECT pg_advisory_xact_lock_shared(`+backupKey+`), set_config('idle_in_transaction_session_timeout', '0', TRUE)`)
	} else {
		_, err = n.hold.TryRLockContext(ctx, lockPoll)
	}
	if err != nil {
		return nil, err
	}
	if now, err := storedFormat(ctx, c); err != nil {
		return nil, err
	} else if now != format {
		return nil, errors.New("a newer Libretto has just changed the format; try again")
	}
	if _, err := n.store.dataKeys(ctx, c); err != nil { // the backup would need two keys, and say nothing of one
		return nil, err
	}
	return serials(ctx, c)
}

const backupKey = `hashtext('libretto backup'), 1`

// blobsAreHeld reports whether any process has a snapshot.
func (s *Store) blobsAreHeld(ctx context.Context) (held bool, err error) {
	if s.shared {
		err = s.read.row(ctx, `SELECT NOT pg_try_advisory_xact_lock(`+backupKey+`)`).Scan(&held)
		return held, err
	}
	if !s.has(backupLock) {
		return false, nil
	}
	probe := flock.New(filepath.Join(s.dir, backupLock))
	free, err := probe.TryLock()
	return !free, errors.Join(err, probe.Close())
}

// Close ends the snapshot.
func (n *Snapshot) Close() error {
	if n.tx != nil {
		_ = n.tx.Rollback() // it has only read
	}
	return n.hold.Close()
}

// EachRows gives all the rows, those of each table after those that they refer to.
func (n *Snapshot) EachRows(ctx context.Context, visit func(Rows) error) error {
	for _, t := range n.tables {
		if err := n.readTable(ctx, t, visit); err != nil {
			return err
		}
	}
	return nil
}

func (n *Snapshot) readTable(ctx context.Context, t table, visit func(Rows) error) error {
	part, size := Rows{Table: t.name, Columns: t.columnNames()}, 0
	rows, err := n.tx.QueryContext(ctx, `SELECT `+quoted(part.Columns...)+` FROM `+quoted(t.name)) //nolint:gosec // the names are the migrations'
	if err != nil {
		return n.store.read.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		values, into := make([][]byte, len(t.columns)), make([]any, len(t.columns))
		for i := range values {
			into[i] = &values[i]
		}
		if err := rows.Scan(into...); err != nil {
			return err
		}
		for _, v := range values {
			size += len(v) + 1
		}
		if part.Values = append(part.Values, values); size >= rowsSize {
			if err := visit(part); err != nil {
				return err
			}
			part.Values, size = nil, 0
		}
	}
	if err := rows.Err(); err != nil || part.Values == nil {
		return n.store.read.explain(err)
	}
	return visit(part)
}

// EachBlob gives every blob that a row names, as it is stored, and without its folder.
func (n *Snapshot) EachBlob(ctx context.Context, visit func(name string, content io.ReadSeeker) error) error {
	var selects []string
	for _, t := range n.tables {
		for _, c := range t.columns {
			if c.name == blobColumn {
				selects = append(selects, `SELECT DISTINCT blob FROM `+quoted(t.name)+` WHERE blob <> ''`)
			}
		}
	}
	names, err := collect(ctx, n.store.conn(n.tx), oneColumn, strings.Join(selects, " UNION "))
	for i := 0; i < len(names) && err == nil; i++ {
		var content io.ReadSeekCloser
		if content, err = n.store.blobs.Open(ctx, names[i]); err == nil {
			err = errors.Join(visit(path.Base(names[i]), content), content.Close())
		}
	}
	return err
}
