package csar

import (
	"fmt"
	"io"
	"io/fs"
	"slices"
)

// Package is the content of an archive, a directory or a project, to be verified or written.
type Package struct {
	// Meta gives the entry and the custom keys. Writing replaces its version and its digests.
	Meta Meta
	// Files are sorted by path, have their sizes and digests, and are without TOSCA.meta.
	Files []File
	Open  func(File) (io.ReadCloser, error)
	// Scan, if set, visits some of the files in one pass. It is for a stream, of which Open gives only small files.
	Scan func(files []File, visit func(File, io.Reader) error) error
}

// Exists reports whether the package has a file. TOSCA.meta counts, as it was read.
func (p Package) Exists(name string) bool {
	_, found := Find(p.Files, name)
	return found || name != "" && name == p.Meta.Path
}

// Read returns a small file.
func (p Package) Read(name string) ([]byte, error) {
	f, found := Find(p.Files, name)
	switch {
	case !found && p.Exists(name):
		return p.Meta.Text, nil
	case !found:
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	case f.Size > MaxDefinitionSize:
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, MaxDefinitionSize>>20)
	}
	content, err := p.Open(f)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(io.LimitReader(content, f.Size))
}

// Manifest returns the package's SOL004 manifest, or nil if it has none.
func (p Package) Manifest() (*Manifest, error) {
	name := p.Meta.ManifestPath()
	if _, found := Find(p.Files, name); !found {
		return nil, nil
	}
	data, err := p.Read(name)
	if err != nil {
		return nil, err
	}
	return ParseManifest(name, data)
}

// asRead returns the metadata that the files and the TOSCA.meta that was read
// give, and whether that still names the same definitions.
func (p Package) asRead() (Meta, bool) {
	meta, err := Describe(p, Paths(p.Files))
	return meta, err == nil && meta.SameDefinitions(p.Meta)
}

// SameDefinitions reports whether two metadata name the same entry and the same other definitions.
func (m Meta) SameDefinitions(other Meta) bool {
	return m.Entry == other.Entry && slices.Equal(m.Others, other.Others)
}

// WithoutMeta returns a copy of a list of files, without TOSCA.meta.
func WithoutMeta(files []File) []File {
	return slices.DeleteFunc(slices.Clone(files), func(f File) bool { return IsMeta(f.Path) })
}
