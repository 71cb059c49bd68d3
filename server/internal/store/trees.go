package store

import (
	"bytes"
	"context"
	"io"

	"libretto/core/csar"
	"libretto/server/internal/blob"
)

// Tree is a set of files that never changes. Revisions and deployments refer to trees.
type Tree struct {
	// ID is a digest, so equal trees have the same one.
	ID string
	// Meta names the entry. It has no digests, and TOSCA.meta is not among the files.
	Meta csar.Meta
	// Files is sorted by path.
	Files []csar.File
}

// Tree returns the tree with an id.
func (s *Store) Tree(ctx context.Context, id string) (*Tree, error) {
	var text, original []byte
	var originalPath string
	if err := s.read.row(ctx, `SELECT meta, original_path, original FROM trees WHERE id = $1`, id).Scan(&text, &originalPath, &original); err != nil {
		return nil, notFound(err, "the tree")
	}
	meta, err := csar.ParseMeta(text)
	if err != nil {
		return nil, err
	}
	meta.Path, meta.Text = originalPath, original
	files, err := collect(ctx, s.read, func(f *csar.File) []any { return []any{&f.Path, &f.Executable, &f.Digest, &f.Size} },
		`SELECT f.path, f.executable, f.digest, c.size FROM tree_files f JOIN contents c ON c.digest = f.digest WHERE f.tree_id = $1`, id)
	csar.Sort(files) // not ORDER BY, which follows the database's collation
	return &Tree{ID: id, Meta: meta, Files: files}, err
}

// SaveTree stores a draft by itself.
func (s *Store) SaveTree(ctx context.Context, d *Draft) (*Tree, error) {
	var id string
	err := s.write(ctx, func(tx conn) (err error) {
		id, err = d.save(ctx, tx)
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.Tree(ctx, id)
}

// OpenContent returns the content of a file, by its digest.
func (s *Store) OpenContent(ctx context.Context, digest string) (io.ReadSeekCloser, error) {
	var data []byte
	var name string
	err := s.read.row(ctx, `SELECT data, COALESCE(blob, '') FROM contents WHERE digest = $1`, digest).Scan(&data, &name)
	if err != nil {
		return nil, notFound(err, "the content")
	}
	if name != "" {
		return s.openBlob(ctx, name)
	}
	data, err = s.box.UnsealBytes(data)
	return smallContent{bytes.NewReader(data)}, err
}

type smallContent struct{ *bytes.Reader }

func (smallContent) Close() error { return nil }

// Package returns a tree as an archive that is ready to be written.
func (s *Store) Package(ctx context.Context, tree *Tree) csar.Package {
	return csar.Package{Meta: tree.Meta, Files: tree.Files, Open: func(f csar.File) (io.ReadCloser, error) {
		content, err := s.OpenContent(ctx, f.Digest)
		return struct {
			io.Reader
			io.Closer
		}{blob.Interruptible(ctx, content), content}, err
	}}
}
