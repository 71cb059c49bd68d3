package backup

import (
	"archive/tar"
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"libretto/core/plan"
	"libretto/server/internal/blob"
	"libretto/server/internal/sandbox"
	"libretto/server/internal/secrets"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// Restored says what a restore has done.
type Restored struct {
	Manifest
	Summary
	store.Halted
	// Disowned lists the local services that the copy will not end.
	Disowned []Service
	// Moved is set if the folders of deployments are at another path than before.
	Moved bool
}

// A Service is what a node has left running on this machine.
type Service struct {
	Deployment, Node string
	// Groups are its process groups that still run.
	Groups []int
}

// Restore fills an empty store from a backup, and adds an entry to its audit log. If it fails, it leaves nothing behind.
//
// Unless takeOver is set, the original may still be at work, so the copy gets nothing that it would
// do by itself, and none of the original's processes.
func Restore(ctx context.Context, in io.Reader, config store.Config, takeOver bool, entry wire.AuditEntry) (done Restored, err error) {
	buffered := bufio.NewReader(blob.Interruptible(ctx, in))
	keys, isNewHere, err := keysFor(buffered, config)
	if err != nil {
		return done, err
	}
	plain, err := unseal(buffered, keys)
	if err != nil {
		return done, err
	}
	defer plain.Close()
	archive := tar.NewReader(plain)
	if done.Manifest, err = readManifest(archive); err != nil {
		return done, err
	}
	target, err := store.BeginRestore(ctx, config, done.Format, foldersEntry)
	if err != nil {
		return done, err
	}
	defer func() { err = errors.Join(err, target.Abandon(ctx)) }()

	folders, err := newUnpacker(target.Dir(), done.Dir)
	if err != nil {
		return done, err
	}
	defer folders.root.Close()
	if err := done.fill(ctx, archive, target, folders); err != nil {
		return done, err
	}
	if err := folders.finish(!takeOver); err != nil {
		return done, err
	}
	if _, err := io.Copy(io.Discard, plain); err != nil { // only its end proves the encrypted stream whole
		return done, err
	}
	if err = target.Unlock(ctx, keys, isNewHere); err == nil && !takeOver {
		err = done.standAside(ctx, target)
	}
	if moves := folders.moves(); err == nil && moves != nil {
		done.Moved, err = true, target.Replace(ctx, moves)
	}
	if err != nil {
		return done, err
	}
	return done, target.Finish(ctx, entry)
}

// keysFor gives the keys that the new store has been given, if any, and then the backup's own.
func keysFor(in *bufio.Reader, config store.Config) (keys secrets.Keys, isNewHere bool, err error) {
	held, err := readHeading(in)
	if keys = config.Keys; err == nil && keys == nil {
		keys, err = secrets.ReadKeys(filepath.Join(config.Dir, secrets.KeyFile))
		isNewHere = errors.Is(err, fs.ErrNotExist)
	}
	switch {
	case isNewHere && held == nil:
		return nil, false, errors.New("it does not hold its key; give that with --secret-key-file or LIBRETTO_SECRET_KEY")
	case isNewHere:
		return held, true, nil
	}
	return slices.Concat(keys, held), false, err
}

func readManifest(archive *tar.Reader) (m Manifest, err error) {
	if h, err := archive.Next(); err != nil {
		return m, err
	} else if h.Name != manifestEntry {
		return m, errors.New("it has no manifest")
	}
	if err := json.NewDecoder(archive).Decode(&m); err != nil {
		return m, err
	}
	return m, store.CheckFormat(m.Format)
}

func (r *Restored) fill(ctx context.Context, archive *tar.Reader, target *store.Restoration, folders *unpacker) error {
	for {
		h, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var kind string
		switch kind, h.Name, _ = strings.Cut(h.Name, "/"); kind {
		case foldersEntry:
			err = folders.add(h, archive)
		case outdatedEntry:
			err = folders.forget(h.Name)
		case rowsEntry:
			var rows store.Rows
			if err = json.NewDecoder(archive).Decode(&rows); err == nil {
				r.Rows, err = r.Rows+len(rows.Values), target.AddRows(ctx, rows)
			}
		case blobsEntry:
			r.Blobs, err = r.Blobs+1, target.AddBlob(ctx, h.Name, archive)
		default:
			err = fmt.Errorf("it holds %q, which this Libretto does not know", kind)
		}
		if err != nil {
			return err
		}
	}
}

func (r *Restored) standAside(ctx context.Context, target *store.Restoration) (err error) {
	if r.Halted, err = target.Halt(ctx); err != nil {
		return err
	}
	return target.AmendRecords(ctx, func(deployment string, record *plan.Record) bool {
		changed, running := sandbox.Disown(record.Resources)
		if changed {
			r.Disowned = append(r.Disowned, Service{deployment, record.Node, running})
		}
		return changed
	})
}
