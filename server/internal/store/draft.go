package store

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"libretto/core/csar"
	"libretto/server/internal/blob"
)

const (
	// maxSmallSize is the size up to which a content is kept in the database.
	maxSmallSize = 1 << 20
	// maxHeld bounds the small contents that a draft holds in memory. Later
	// ones go to the blob store, whatever their size.
	maxHeld = 32 << 20
)

// Draft is a tree that is being put together. Nothing of it is in the store
// until it is saved, as part of the transaction that first refers to it.
type Draft struct {
	Meta  csar.Meta
	store *Store
	files map[string]csar.File
	small map[string][]byte
	large map[string]*staged
	held  int
}

// NewDraft starts an empty tree. The caller must Discard it, saved or not.
func (s *Store) NewDraft() *Draft {
	return &Draft{store: s, files: map[string]csar.File{}, small: map[string][]byte{}, large: map[string]*staged{}}
}

// Discard removes whatever has not been saved.
func (d *Draft) Discard() {
	for _, b := range d.large {
		d.store.discard(b)
	}
}

// Add streams a file into the draft, in place of any at the same path.
func (d *Draft) Add(path string, executable bool, content io.Reader) error {
	digest, size, err := d.stage(content)
	if err == nil {
		d.files[path] = csar.File{Path: path, Size: size, Executable: executable, Digest: digest}
	}
	return err
}

// Files returns the draft's files, sorted by path.
func (d *Draft) Files() []csar.File {
	files := slices.Collect(maps.Values(d.files))
	csar.Sort(files)
	return files
}

func (d *Draft) stage(content io.Reader) (digest string, size int64, err error) {
	head, err := io.ReadAll(io.LimitReader(content, maxSmallSize+1))
	if err != nil {
		return "", 0, err
	}
	if len(head) <= maxSmallSize && d.held+len(head) <= maxHeld {
		digest = blob.Digest(head)
		d.small[digest] = head
		d.held += len(head)
		return digest, int64(len(head)), nil
	}
	b, err := d.store.stage(context.Background(), io.MultiReader(bytes.NewReader(head), content)) // its reader ends it
	if err != nil {
		return "", 0, err
	}
	if twin, ok := d.large[b.digest]; ok {
		d.store.discard(twin)
	}
	d.large[b.digest] = b
	return b.digest, b.size, nil
}

// open returns a content that came through this draft.
func (d *Draft) open(f csar.File) (io.ReadCloser, error) {
	if data, isSmall := d.small[f.Digest]; isSmall {
		return io.NopCloser(bytes.NewReader(data)), nil
	}
	return d.store.openBlob(context.Background(), d.large[f.Digest].name)
}

// original returns the path and the text of TOSCA.meta as it was read, if there is a manifest that may vouch for them.
func (d *Draft) original() (string, []byte) {
	if _, hasManifest := d.files[d.Meta.ManifestPath()]; !hasManifest {
		return "", nil
	}
	return d.Meta.Path, d.Meta.Text
}

// id returns the id that the tree will have.
func (d *Draft) id() string {
	name, text := d.original()
	listing := fmt.Appendf(d.metaText(), "\x00%s %s", blob.Digest(text), name)
	for _, f := range d.Files() {
		listing = fmt.Appendf(listing, "\x00%s %t %s", f.Digest, f.Executable, f.Path)
	}
	return blob.Digest(listing)
}

// metaText is the metadata without what an archive's writer generates.
func (d *Draft) metaText() []byte {
	meta := d.Meta
	meta.Version, meta.Digests, meta.Complete = "", nil, false
	return []byte(storable(string(meta.Bytes()))) // an author's name may be in Latin-1
}

// save stores the tree and returns its id.
func (d *Draft) save(ctx context.Context, tx conn) (string, error) {
	id := d.id()
	name, text := d.original()
	added, err := tx.change(ctx, `INSERT INTO trees (id, meta, original_path, original) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		id, string(d.metaText()), name, text)
	if err != nil || !added {
		return id, err
	}
	if err := d.saveContents(ctx, tx); err != nil {
		return "", err
	}
	for _, f := range d.files {
		if storable(f.Path) != f.Path {
			return "", invalid("the name of the file %q is not UTF-8; rename it", f.Path)
		}
		if err := tx.exec(ctx, `INSERT INTO tree_files (tree_id, path, digest, executable) VALUES ($1, $2, $3, $4)`,
			id, f.Path, f.Digest, f.Executable); err != nil {
			return "", err
		}
	}
	return id, nil
}

// saveContents stores the staged contents that the draft's files have.
func (d *Draft) saveContents(ctx context.Context, tx conn) error {
	for _, f := range d.staged() {
		var err error
		if small, ok := d.small[f.Digest]; ok {
			err = tx.exec(ctx, `INSERT INTO contents (digest, size, data) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, f.Digest, f.Size, d.store.box.SealBytes(small))
		} else {
			err = d.large[f.Digest].save(ctx, tx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// staged returns the files whose content came through this draft.
func (d *Draft) staged() []csar.File {
	return slices.DeleteFunc(d.Files(), func(f csar.File) bool {
		_, isSmall := d.small[f.Digest]
		return !isSmall && d.large[f.Digest] == nil
	})
}

// Package returns a draft's files for reading, until it is discarded.
func (d *Draft) Package() csar.Package {
	return csar.Package{Meta: d.Meta, Files: d.Files(), Open: d.open}
}
