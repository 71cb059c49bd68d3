package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"libretto/server/internal/blob"
	"libretto/server/internal/secrets"
	"libretto/server/internal/wire"
)

// A Restoration fills an empty store from a snapshot, in one transaction.
type Restoration struct {
	store  *Store
	sqlTx  *sql.Tx
	tx     conn
	format int64
	tables []table
	// What Abandon removes: the blobs, the names in the data directory, and the folders above them that were made.
	blobs, names, made []string
}

// tolerated lists what a data directory may hold and still count as empty.
var tolerated = []string{"lost+found", "cache", secrets.KeyFile}

// BeginRestore starts to fill a store that must be empty. Folders names what the caller will add to the data directory.
// The caller must Finish or Abandon it.
func BeginRestore(ctx context.Context, config Config, format int64, folders ...string) (*Restoration, error) {
	config.AsItIs = true
	s, err := newStore(config)
	if err != nil {
		return nil, err
	}
	r := &Restoration{store: s, format: format}
	if err := r.claim(folders); err != nil {
		return nil, errors.Join(fmt.Errorf("the data directory %s: %w", s.dir, err), r.Abandon(ctx))
	}
	if err := r.begin(ctx, config.Database); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", s.name(), err), r.Abandon(ctx))
	}
	return r, nil
}

// claim locks and marks the data directory, and clears it of a restore that was cut off.
func (r *Restoration) claim(folders []string) error {
	s := r.store
	for dir := s.dir; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		r.made = append(r.made, dir)
	}
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	if alone, err := s.presence.TryLock(); err != nil {
		return err
	} else if !alone {
		return ErrInUse
	}
	names := slices.Concat(folders, []string{databaseFile, databaseFile + "-journal", databaseFile + "-wal", databaseFile + "-shm", blobsFolder, migrationLock, formatLock})
	if s.has(restoringMark) {
		if err := s.remove(append(names, restoringMark)); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !slices.Contains(tolerated, entry.Name()) {
			return fmt.Errorf("it is not empty, as it holds %s; name a new one with --data", entry.Name())
		}
	}
	if !s.has(secrets.KeyFile) {
		names = append(names, secrets.KeyFile)
	}
	r.names = slices.Concat(names, []string{restoringMark})
	return errors.Join(createPrivate(filepath.Join(s.dir, restoringMark)), blob.SyncDir(s.dir))
}

func (r *Restoration) begin(ctx context.Context, database string) (err error) {
	s := r.store
	if r.tables, err = schemaOf(ctx, r.format); err != nil {
		return err
	}
	if err := s.connect(ctx, database); err != nil {
		return err
	}
	if r.sqlTx, err = s.writer.BeginTx(ctx, nil); err != nil {
		return s.read.explain(err)
	}
	if r.tx = s.conn(r.sqlTx); s.shared { // a server that starts now waits
		if err := r.tx.exec(ctx, becomeMigrator); err != nil {
			return err
		}
	}
	if tables, err := r.tx.tableNames(ctx); err != nil {
		return err
	} else if len(tables) > 0 {
		return fmt.Errorf("it is not empty, as it has the table %s; create a new one", slices.Min(tables))
	}
	if err := advance(ctx, r.tx, 0, r.format); err != nil {
		return err
	}
	for _, t := range slices.Backward(r.tables) { // a migration may have added rows, which the snapshot has too
		if err := r.tx.exec(ctx, `DELETE FROM `+quoted(t.name)); err != nil {
			return err
		}
	}
	// A folder of its own keeps the copy from removing the original's blobs, should they share a storage.
	s.folder = newID()
	r.blobs = []string{markOf(s.folder), s.folder}
	return s.putMark(ctx, s.folder)
}

// Dir gives the absolute path of the data directory.
func (r *Restoration) Dir() string { return r.store.dir }

// AddBlob stores one that Snapshot.EachBlob gave.
func (r *Restoration) AddBlob(ctx context.Context, name string, content io.Reader) error {
	if !filepath.IsLocal(name) || name != filepath.Base(name) {
		return fmt.Errorf("%q is not the name of a blob", name)
	}
	r.blobs = append(r.blobs, r.store.folder+"/"+name)
	return r.store.blobs.Put(ctx, r.store.folder+"/"+name, content)
}

// Unlock follows the last rows. It brings the format up to date, and puts the data keys, which one of
// some keys must open, under the first of those. That is written to the data directory if keep is set.
func (r *Restoration) Unlock(ctx context.Context, keys secrets.Keys, keep bool) error {
	var wrapped []byte
	if err := r.tx.row(ctx, `SELECT sealed FROM installation`).Scan(&wrapped); err != nil {
		return err
	}
	dataKeys, _, err := keys.Unwrap(wrapped)
	if err == nil && keep {
		err = secrets.WriteKeys(r.store.keyFile(), keys[:1])
	}
	if err != nil {
		return err
	}
	r.store.box = dataKeys.Box()
	if err := r.tx.exec(ctx, `UPDATE installation SET id = $1, sealed = $2`, r.store.folder, keys[0].Wrap(dataKeys)); err != nil {
		return err
	}
	return advance(ctx, r.tx, r.format, newestFormat)
}

// Finish commits, with an entry of the audit log. Once it has, Abandon removes nothing.
func (r *Restoration) Finish(ctx context.Context, entry wire.AuditEntry) error {
	s := r.store
	if err := errors.Join(putAudit(ctx, r.tx, entry), blob.SyncDir(s.dir)); err != nil {
		return err
	}
	if s.shared { // autovacuum would come to it only later
		if _, err := r.sqlTx.ExecContext(ctx, `ANALYZE`); err != nil {
			return r.tx.explain(err)
		}
	}
	if err := r.sqlTx.Commit(); err != nil {
		if err = r.tx.explain(err); errors.Is(err, ErrUnavailable) { // it may have been committed, and then needs its blobs
			r.blobs = nil
		}
		return err
	}
	if !s.shared {
		if _, err := s.writer.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
			return r.tx.explain(err)
		}
	}
	r.blobs, r.names, r.made = nil, nil, nil
	return errors.Join(s.remove([]string{restoringMark}), blob.SyncDir(s.dir))
}

// Abandon closes the restoration and, unless that has finished, removes all that it has made.
func (r *Restoration) Abandon(ctx context.Context) error {
	s := r.store
	if r.sqlTx != nil {
		_ = r.sqlTx.Rollback() // does nothing after a commit
	}
	err := s.disconnect()
	for _, name := range slices.Backward(r.blobs) {
		err = errors.Join(err, s.blobs.Remove(context.WithoutCancel(ctx), name))
	}
	err = errors.Join(err, s.remove(r.names))
	for _, dir := range r.made {
		_ = os.Remove(dir) // it stays if another has put something there
	}
	return errors.Join(err, s.presence.Close())
}
