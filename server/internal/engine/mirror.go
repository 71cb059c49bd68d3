package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"unicode/utf8"

	"libretto/server/internal/sandbox"
	"libretto/server/internal/store"
)

// What is shared of a workspace. Only local processes can write more, and they are pinned to the server that has it all.
const (
	maxMirrorBytes = sandbox.MaxWorkspaceBytes
	maxMirrorPath  = 2048
)

// A mirror keeps the stored copy of a workspace up to date, for other servers to serve it and to take it over.
type mirror struct {
	store            *store.Store
	deployment, mark string
	folder           localFiles

	mu     sync.Mutex
	stored map[string]store.WorkspaceFile
	size   int64
}

// touched is what a step may have changed: some paths or, if it has started processes, any.
type touched struct {
	paths []string
	any   bool
}

// save stores what has changed. It does nothing on SQLite, where there is no mirror.
func (m *mirror) save(ctx context.Context, t touched, log func(string)) error {
	if m == nil || !t.any && len(t.paths) == 0 {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := store.Persist(ctx, func() error { return m.update(ctx, t, false, log) }); err != nil {
		return fmt.Errorf("its files cannot be stored: %w", err)
	}
	return nil
}

// update stores the changes, and with always set stores the mark even if there are none.
func (m *mirror) update(ctx context.Context, t touched, always bool, log func(string)) (err error) {
	paths := slices.Clone(t.paths)
	if t.any {
		differing, err := m.differing()
		if err != nil {
			return err
		}
		paths = append(paths, differing...)
	}
	change, size := store.WorkspaceChange{Holder: m.mark, Contents: m.store.NewDraft()}, m.size
	defer change.Contents.Discard()
	slices.Sort(paths)
	var left []string
	for _, path := range slices.Compact(paths) {
		former, wasStored := m.stored[path]
		size -= former.Size
		f, err := m.stage(change.Contents, path, maxMirrorBytes-size)
		switch {
		case err == nil:
			change.Written, size = append(change.Written, f), size+f.Size
			continue
		case errors.Is(err, errNoRoom):
			left = append(left, path)
		case !errors.Is(err, fs.ErrNotExist):
			return err
		}
		if wasStored {
			change.Removed = append(change.Removed, path)
		}
	}
	if len(left) > 0 {
		log(fmt.Sprintf("%d files, such as %q, stay on this server alone: a shared workspace holds %d MiB, under UTF-8 paths of up to %d bytes", len(left), left[0], maxMirrorBytes>>20, maxMirrorPath))
	}
	if len(change.Written)+len(change.Removed) == 0 && !always {
		return nil
	}
	if err := m.store.SaveWorkspace(ctx, m.deployment, change); err != nil {
		return err
	}
	for _, f := range change.Written {
		m.stored[f.Path] = f
	}
	for _, path := range change.Removed {
		delete(m.stored, path)
	}
	m.size = size
	return nil
}

// differing lists the paths at which the folder and the store differ in size, mode or time.
func (m *mirror) differing() (paths []string, err error) {
	files, err := m.folder.Files()
	gone := maps.Clone(m.stored)
	for _, f := range files {
		if f.Digest = gone[f.Path].Digest; f != gone[f.Path] {
			paths = append(paths, f.Path)
		}
		delete(gone, f.Path)
	}
	return slices.AppendSeq(paths, maps.Keys(gone)), err
}

var errNoRoom = errors.New("the file cannot be shared")

func (m *mirror) stage(contents *store.Draft, path string, room int64) (store.WorkspaceFile, error) {
	content, f, err := m.folder.Open(path)
	if err != nil {
		return f, err
	}
	defer content.Close()
	if f.Size > room || len(path) > maxMirrorPath || !utf8.ValidString(path) {
		return f, errNoRoom
	}
	return f, contents.Add(path, false, io.LimitReader(content, f.Size)) // a service's log may be growing
}
