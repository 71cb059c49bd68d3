package sources

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/server/internal/archives"
	"libretto/server/internal/fetch"
	"libretto/server/internal/store"
)

// stdinEntry is the location of a TOSCA file that arrives on standard input.
const stdinEntry = "stdin.yaml"

// Options say where a source's imports may come from.
type Options struct {
	// Profiles are the directory trees in which profiles are looked up.
	Profiles []string
	// Fetcher downloads. Without one, no URL is allowed.
	Fetcher *fetch.Fetcher
	// Catalog, if set, supplies published profiles and substitutions.
	Catalog *Catalog
	Stdin   io.Reader
	// Artifacts has an archive unpacked to a temporary directory, so that Open and
	// Keep can reach all of it. Otherwise only its definitions are held, in memory.
	Artifacts bool
}

// Open opens a SOURCE of the command line: a TOSCA file, a directory, a CSAR of
// any format, a URL, a git repository or "-". The context bounds all later reads. The caller must
// Close the result.
func Open(ctx context.Context, name string, opt Options) (*Source, error) {
	s, err := newSource(ctx, opt)
	if err != nil {
		return nil, err
	}
	in, err := archives.Open(ctx, name, archives.Options{Fetcher: s.fetcher, Stdin: opt.Stdin})
	if err != nil {
		return nil, err
	}
	s.cleanups = append(s.cleanups, in.Close)
	if in.IsArchive && name != archives.Stdin {
		s.archive = diag.Redact(name)
	}
	switch {
	case in.Dir != nil:
		s.dir, err = name, s.useDir(in.Dir)
	case in.IsArchive && opt.Artifacts:
		err = s.unpack(in)
	case in.IsArchive:
		err = s.useArchive(in)
	default:
		err = s.useFile(in)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", diag.Redact(name), err), s.Close())
	}
	return s, nil
}

// OpenFS opens an unpacked CSAR that lies in a file system, such as a built-in example.
func OpenFS(ctx context.Context, fsys fs.FS) (*Source, error) {
	s, err := newSource(ctx, Options{})
	if err != nil {
		return nil, err
	}
	return s, s.useDir(fsys)
}

// Stored opens a project's revision, or a copy that Keep made.
func Stored(ctx context.Context, st *store.Store, tree *store.Tree, opt Options) (*Source, error) {
	s, err := newSource(ctx, opt)
	if err != nil {
		return nil, err
	}
	s.root = listed{files: tree.Files, content: st.Package(ctx, tree).Open}
	s.restore(tree)
	return s, nil
}

func newSource(ctx context.Context, opt Options) (*Source, error) {
	s := &Source{ctx: ctx, fetcher: opt.Fetcher, catalog: opt.Catalog, read: map[string][]byte{}, kept: map[string]bool{}, found: map[string]string{}, origins: map[string]string{}}
	if s.fetcher == nil {
		s.fetcher = &fetch.Fetcher{}
	}
	for _, dir := range opt.Profiles {
		tree, err := openProfileTree(dir)
		if err != nil {
			return nil, fmt.Errorf("--profiles: %w", err)
		}
		s.profiles = append(s.profiles, tree)
	}
	return s, nil
}

func (s *Source) setMeta(meta csar.Meta) {
	s.meta, s.Entry, s.Others = meta, meta.Entry, meta.Others
}

func (s *Source) useDir(fsys fs.FS) error {
	dir := archives.Dir{FS: fsys}
	meta, err := dir.Describe()
	s.root = disk{dir}
	s.setMeta(meta)
	return err
}

func (s *Source) useArchive(in *archives.Input) error {
	archive, err := in.Read(s.ctx, csar.Options{})
	if err != nil {
		return err
	}
	meta, err := archive.Describe()
	s.root = listed{files: archive.Files, content: archive.Open}
	s.setMeta(meta)
	return err
}

func (s *Source) unpack(in *archives.Input) error {
	dir, err := os.MkdirTemp("", "libretto-")
	if err != nil {
		return err
	}
	s.cleanups = append(s.cleanups, func() error { return os.RemoveAll(dir) })
	if err := in.Unpack(s.ctx, dir); err != nil {
		return err
	}
	return s.useDir(os.DirFS(dir)) // Unpack writes no links
}

// useFile takes a lone TOSCA file. One on this machine may import whatever its
// user can read; a downloaded one, only other downloads.
func (s *Source) useFile(in *archives.Input) error {
	var size int64
	if whole, ok := in.Stream.(csar.RandomAccess); ok {
		size = whole.Size()
	}
	data, err := archives.ReadDefinition("the file", in.Stream, size)
	if err != nil {
		return err
	}
	entry := in.Name
	if fetch.IsURL(in.Name) {
		s.root = listed{}
		if in.Origin != "" {
			s.origins[entry] = in.Origin
		}
	} else {
		s.dir, entry = filepath.Dir(in.Name), filepath.Base(in.Name)
		s.root, s.isLone = disk{archives.Dir{FS: unconfined(s.dir)}}, true
	}
	if in.Name == archives.Stdin {
		entry = stdinEntry
	}
	s.read[entry] = data
	s.setMeta(csar.Meta{Entry: entry})
	return nil
}
