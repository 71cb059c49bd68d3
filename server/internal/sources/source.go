// Package sources supplies the core with files: from the disk, an archive, a
// URL or the store. It decides what a design may read. A directory, an archive
// or a project never leaves its root, except for profiles and allowed URLs.
package sources

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"libretto/core/catalog"
	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/core/load"
	"libretto/server/internal/archives"
	"libretto/server/internal/fetch"
)

var errOutside = errors.New("it lies outside the directory, archive or project, which imports and artifacts cannot leave")

// Source is a load.Source that can also stream artifacts. It is safe for concurrent use.
type Source struct {
	// Entry is the location of the main file, and Others those of the substitution templates.
	Entry  string
	Others []string

	ctx      context.Context // load.Source has no room for one
	meta     csar.Meta
	root     root
	dir      string // the root as the user named it, if it is on the disk
	archive  string // as the user named it, if the root is one
	isLone   bool   // a lone file on this machine, which may leave its root
	profiles []*profileTree
	fetcher  *fetch.Fetcher
	catalog  *Catalog
	cleanups []func() error
	kept     map[string]bool // the locations outside the root of which root has a copy
	mounts   mounts

	mu      sync.Mutex
	read    map[string][]byte // every definition that was read
	found   map[string]string // every profile that was looked up, with its location or ""
	origins map[string]string // of the downloads that were redirected
	own     profileIndex

	repositories []repository // guarded by mu too
}

// Load reads the program.
func (s *Source) Load() *load.Program {
	program := catalog.Load(s, load.Options{Entry: s.Entry, Others: s.Others, SignIn: s.SignIn})
	if len(s.meta.Beside) > 0 {
		var found diag.Collector
		found.Add(diag.SeveralRoots, program.Entry.File.Source.Line(0), "the root also holds %s, so a %s must name %s as its Entry-Definitions",
			diag.Join(s.meta.Beside, "and"), csar.MetaPath, s.Entry)
		program.Diagnostics = diag.Merge(program.Diagnostics, found.List())
	}
	return program
}

// Dir returns the directory of a source that is one, or of an archive that was opened with Options.Artifacts.
func (s *Source) Dir() (archives.Dir, bool) {
	d, isDisk := s.root.(disk)
	return d.Dir, isDisk && !s.isLone
}

// Close frees the source's files.
func (s *Source) Close() error {
	var err error
	for _, cleanup := range slices.Backward(s.cleanups) {
		err = errors.Join(err, cleanup())
	}
	return err
}

// locate returns the root in which a location lies and the path there, or
// refuses a location that is out of bounds.
func (s *Source) locate(location string) (root, string, error) {
	if s.mounts.holds(location) {
		r, err := s.mounts.root(location)
		return r, location, err
	}
	if s.isPublished(location) {
		r, err := s.catalog.root(s.ctx, location)
		return r, location, err
	}
	isPath := !load.HasScheme(location)
	if isPath && (s.isLone || fs.ValidPath(location)) || len(s.kept) > 0 && s.root.Exists(location) {
		return s.root, location, nil
	}
	name, isFile := filePath(location)
	switch {
	case isPath:
		return nil, "", errOutside
	case catalog.Holds(location):
		return nil, "", fs.ErrNotExist
	case !isFile:
		return nil, "", errors.New("only http, https and file URLs can be read")
	case s.isLone:
		return disk{archives.Dir{FS: unconfined("/")}}, name[1:], nil
	}
	for _, tree := range s.profiles {
		if inner, err := filepath.Rel(tree.path, name); err == nil && filepath.IsLocal(inner) {
			return tree.root, inner, nil
		}
	}
	return nil, "", errOutside
}

// filePath returns the absolute path that a file URL names.
func filePath(location string) (string, bool) {
	u, err := url.Parse(location)
	if err != nil || u.Scheme != "file" || u.Host != "" && u.Host != "localhost" || !strings.HasPrefix(u.Path, "/") {
		return "", false
	}
	return filepath.Clean(u.Path), true
}

func fileURL(name string) string { return (&url.URL{Scheme: "file", Path: name}).String() }

func (s *Source) isDownload(location string) bool {
	return fetch.IsURL(location) && !s.kept[location] && !s.mounts.holds(location)
}

// Read returns a definition. It gives the same bytes each time, whatever happens to the file.
func (s *Source) Read(location string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if data, ok := s.read[location]; ok {
		return data, nil
	}
	data, err := s.readAnew(location)
	if err == nil {
		s.read[location] = data
		s.mounts.note(location, data)
	}
	return data, err
}

func (s *Source) readAnew(location string) ([]byte, error) {
	if s.isPublished(location) {
		return s.catalog.Read(s.ctx, location)
	}
	if s.isDownload(location) {
		imported, err := s.download(location)
		if imported.Origin != "" {
			s.origins[location] = imported.Origin
		}
		return imported.Data, err
	}
	r, name, err := s.locate(location)
	if err != nil {
		return nil, err
	}
	return readDefinition(r, name)
}

// Origin returns where a definition that was read came from, after any redirects. Its references start there.
func (s *Source) Origin(location string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return cmp.Or(s.origins[location], location)
}

// Exists reports whether there is a file or a folder. Downloads are not tried.
func (s *Source) Exists(location string) bool {
	if fetch.IsURL(location) {
		return true
	}
	r, name, err := s.locate(location)
	return err == nil && r.Exists(name)
}

// Open streams an artifact.
func (s *Source) Open(location string) (io.ReadCloser, error) {
	if s.isDownload(location) {
		return s.fetcher.Open(s.ctx, location)
	}
	r, name, err := s.locate(location)
	if err != nil {
		return nil, err
	}
	content, _, err := r.open(name)
	return content, err
}

// List returns the file at a location, or all the files in the folder there,
// each with its location as its Path. Links that leave the root, .git and .env
// are left out of a folder.
func (s *Source) List(location string) ([]csar.File, error) {
	r, name, err := s.locate(location)
	if err != nil {
		return nil, err
	}
	files, err := r.list(name)
	if name == location {
		return files, err
	}
	base, _ := filePath(location)
	for i, f := range files {
		inner, _ := filepath.Rel(name, f.Path) // f lies at or below name
		files[i].Path = fileURL(filepath.Join(base, inner))
	}
	return files, err
}

// Files returns the paths of all the files of a directory, an archive or a
// stored tree, but for TOSCA.meta. A lone file has none: its folder is not its own.
func (s *Source) Files() ([]string, error) {
	if s.isLone {
		return nil, nil
	}
	files, err := s.root.list(".")
	return slices.DeleteFunc(csar.Paths(files), csar.IsMeta), err
}

// Display returns a location as its user would name it from the working directory, without any password.
func (s *Source) Display(location string) string {
	if name, isFile := filePath(location); isFile {
		return name
	}
	switch {
	case load.HasScheme(location):
		return diag.Redact(location)
	case load.IsBuiltin(location):
		return location
	case s.archive != "":
		return s.archive + archiveMark + location
	case s.dir == "":
		return location
	}
	return filepath.Join(s.dir, location)
}
