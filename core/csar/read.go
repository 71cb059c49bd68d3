package csar

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"libretto/core/syntax"
)

// Limits on what is read.
const (
	// MaxFiles bounds the files of an archive, and apart from them its other entries.
	MaxFiles = 100_000
	// DefaultMaxSize bounds the sum of the sizes of an archive's files.
	DefaultMaxSize = 64 << 30
	// MaxDefinitionSize bounds a file that is read whole.
	MaxDefinitionSize = syntax.MaxSize

	// An import may have any name, so small files of any name are held as well.
	maxSmallSize      = 2 << 20
	smallBudget       = 32 << 20
	definitionsBudget = 256 << 20
)

// ErrTooLarge is wrapped by the errors of archives that pass a limit.
var ErrTooLarge = errors.New("the archive is too large")

// Options say how to read an archive. The zero value lists it and holds its definitions.
type Options struct {
	// MaxSize replaces DefaultMaxSize.
	MaxSize int64
	// Spool stores a zip that arrives as a stream, for it must be read from its end.
	Spool func(io.Reader) (RandomAccess, error)
	// Envelope is told of the signature round a wrapped archive, which is then read like any other.
	Envelope func(Envelope) error
	// Compose, if set, is Unicode's NFC, whose tables are too large for the browser. With it, a
	// name whose accents macOS has decomposed gets the spelling that the definitions use.
	Compose func(string) string
	// Digests has the digest of every file computed.
	Digests bool
	// Visit gets each regular file as it passes, under the name of its entry:
	// Archive.Entry tells afterwards which entry holds which path. It need not
	// read the content. Its error ends the reading, and Read wraps it.
	Visit func(entry File, content io.Reader) error
}

// Archive is what one pass over an archive found. Its paths are without any
// enclosing folder, and its links are files like their targets.
type Archive struct {
	// Files is sorted by path, and includes TOSCA.meta.
	Files   []File
	entries map[string]string // path to the name of the entry with its content
	held    map[string][]byte // by the name of the entry
}

// Read passes over an archive of any supported format, which it tells from the
// content. It refuses entries that leave the archive, duplicates, devices,
// truncation, and expansion past the limits. If r is also a RandomAccess,
// nothing is spooled.
func Read(r io.Reader, opt Options) (*Archive, error) {
	opt.MaxSize = cmp.Or(opt.MaxSize, DefaultMaxSize)
	s := scanner{Options: opt, seen: map[string]bool{}, held: map[string][]byte{}}
	if err := s.walk(r); err != nil {
		return nil, explain(err)
	}
	return s.finish()
}

func explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errTruncated
	}
	return err
}

// Entry returns the name under which Options.Visit got the content of a path.
func (a *Archive) Entry(name string) string { return a.entries[name] }

// Exists reports whether the archive has a file at a path.
func (a *Archive) Exists(name string) bool { return a.entries[name] != "" }

// Read returns the content of a definition or of another small file.
func (a *Archive) Read(name string) ([]byte, error) {
	if !a.Exists(name) {
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	}
	data, ok := a.held[a.entries[name]]
	if !ok {
		return nil, fmt.Errorf("%s is too large to be read from an archive as a definition", name)
	}
	return data, nil
}

// Describe returns the archive's metadata, with Entry filled in.
func (a *Archive) Describe() (Meta, error) { return Describe(a, Paths(a.Files)) }

// Open is Read for a Package.
func (a *Archive) Open(f File) (io.ReadCloser, error) {
	data, err := a.Read(f.Path)
	return io.NopCloser(bytes.NewReader(data)), err
}

// Paths returns the paths of files.
func Paths(files []File) []string {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.Path
	}
	return paths
}

// Definitions reads an archive that lies in memory. It returns the metadata and
// every path, with the content of the definitions and other small files and nil
// for the rest.
func Definitions(data []byte) (Meta, map[string][]byte, error) {
	const maxSize = 1 << 30
	archive, err := Read(bytes.NewReader(data), Options{MaxSize: maxSize})
	if err != nil {
		return Meta{}, nil, err
	}
	files := make(map[string][]byte, len(archive.Files))
	for name, entry := range archive.entries {
		files[name] = archive.held[entry]
	}
	meta, err := archive.Describe()
	return meta, files, err
}
