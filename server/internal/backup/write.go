package backup

import (
	"archive/tar"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"time"

	"libretto/server/internal/blob"
	"libretto/server/internal/store"
)

// The folders that have changed while all were being copied are copied again with the store paused, to memory,
// so that they fit the database. These bound that.
const (
	maxPause       = 2 * time.Second
	maxPausedBytes = 128 << 20
)

// Summary says what a backup holds.
type Summary struct {
	Rows  int `json:"rows"`
	Blobs int `json:"blobs"`
	// Unsettled lists the folders and files that a run or a service was changing, and which may not fit the database.
	Unsettled []string `json:"unsettled,omitempty"`
}

// Write writes a backup of a store, which others may be using.
func Write(ctx context.Context, out io.Writer, st *store.Store, withKey bool) (Summary, error) {
	key, _ := st.Key()
	w := &writer{store: st, unsettled: map[string][]string{}}
	err := seal(out, key, withKey, func(archive io.Writer) error {
		w.raw, w.archive = archive, tar.NewWriter(archive)
		return w.write(ctx)
	})
	w.Unsettled = slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(w.unsettled))...)))
	return w.Summary, err
}

type writer struct {
	Summary
	store     *store.Store
	raw       io.Writer // beneath archive
	archive   *tar.Writer
	unsettled map[string][]string // by deployment
}

func (w *writer) write(ctx context.Context) error {
	format, err := w.store.Format(ctx)
	if err != nil {
		return err
	}
	if err := w.document(manifestEntry, Manifest{Format: format, Begun: time.Now().UTC(), Dir: w.store.Dir()}); err != nil {
		return err
	}
	snapshot, err := w.folders(ctx, format)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	err = snapshot.EachRows(ctx, func(rows store.Rows) error {
		w.Rows += len(rows.Values)
		return w.document(rowsEntry, rows)
	})
	if err != nil {
		return err
	}
	if err := snapshot.EachBlob(ctx, func(name string, content io.ReadSeeker) error { return w.blob(ctx, name, content) }); err != nil {
		return err
	}
	return w.archive.Close()
}

// folders writes those of all deployments, and gives the snapshot that they fit.
func (w *writer) folders(ctx context.Context, format int64) (*store.Snapshot, error) {
	before, err := w.store.Serials(ctx)
	for _, id := range slices.Sorted(maps.Keys(before)) {
		if w.unsettled[id], err = packFolder(ctx, w.archive, w.store.Dir(), id); err != nil {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	again, late := &boundedBuffer{}, []string{}
	snapshot, err := w.store.Snapshot(ctx, format, func(serials map[string]int64) {
		pause, cancel := context.WithTimeout(ctx, maxPause)
		defer cancel()
		for id, serial := range serials {
			if size := again.Len(); serial != before[id] && w.repack(pause, tar.NewWriter(again), id) != nil {
				again.Truncate(size)
				late = append(late, id)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if err = w.archive.Flush(); err == nil {
		_, err = again.WriteTo(w.raw)
	}
	for i := 0; i < len(late) && err == nil; i++ {
		err = w.repack(ctx, w.archive, late[i])
		w.unsettled[late[i]] = []string{path.Join(foldersEntry, late[i])}
	}
	if err != nil {
		return nil, errors.Join(err, snapshot.Close())
	}
	return snapshot, nil
}

func (w *writer) repack(ctx context.Context, archive *tar.Writer, id string) (err error) {
	if err := archive.WriteHeader(&tar.Header{Name: path.Join(outdatedEntry, id)}); err != nil {
		return err
	}
	if w.unsettled[id], err = packFolder(ctx, archive, w.store.Dir(), id); err != nil {
		return err
	}
	return archive.Flush()
}

type boundedBuffer struct{ bytes.Buffer }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.Len()+len(p) > maxPausedBytes {
		return 0, bytes.ErrTooLarge
	}
	return b.Buffer.Write(p)
}

func (w *writer) document(name string, document any) error {
	data, err := json.Marshal(document)
	if err != nil {
		return err
	}
	return w.entry(name, int64(len(data)), bytes.NewReader(data))
}

func (w *writer) blob(ctx context.Context, name string, content io.ReadSeeker) error {
	size, err := content.Seek(0, io.SeekEnd)
	if err == nil {
		_, err = content.Seek(0, io.SeekStart)
	}
	if err != nil {
		return err
	}
	w.Blobs++
	return w.entry(path.Join(blobsEntry, name), size, blob.Interruptible(ctx, content))
}

func (w *writer) entry(name string, size int64, content io.Reader) error {
	if err := w.archive.WriteHeader(&tar.Header{Name: name, Size: size, Mode: 0o600}); err != nil {
		return err
	}
	_, err := io.Copy(w.archive, content)
	return err
}
