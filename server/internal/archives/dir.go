package archives

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"libretto/core/csar"
	"libretto/server/internal/blob"
)

// Dir is a directory seen as an unpacked CSAR. It is a csar.Tree.
type Dir struct{ FS fs.FS }

// Open opens a regular file. A pipe or a device, which might never end, is refused.
func (d Dir) Open(name string) (fs.File, fs.FileInfo, error) {
	info, err := fs.Stat(d.FS, name)
	if errors.Is(err, fs.ErrNotExist) {
		err = &fs.PathError{Op: "open", Path: name, Err: d.notFound(name)}
	}
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, fmt.Errorf("%s is not a regular file", name)
	}
	file, err := d.FS.Open(name)
	return file, info, err
}

// notFound looks for a name like the first part of a path that is missing.
func (d Dir) notFound(name string) error {
	for folder := path.Dir(name); folder != name; name, folder = folder, path.Dir(folder) {
		if entries, err := fs.ReadDir(d.FS, folder); err == nil {
			var siblings []string
			for _, entry := range entries {
				siblings = append(siblings, path.Join(folder, entry.Name()))
			}
			return csar.NotFound(name, slices.Values(siblings))
		}
	}
	return fs.ErrNotExist
}

// Read returns the content of a definition.
func (d Dir) Read(name string) ([]byte, error) {
	file, info, err := d.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadDefinition(name, file, info.Size())
}

// ReadDefinition reads a whole definition, of a size that may be 0 for unknown.
func ReadDefinition(name string, r io.Reader, size int64) ([]byte, error) {
	if size <= csar.MaxDefinitionSize {
		data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		n, err := data.ReadFrom(io.LimitReader(r, csar.MaxDefinitionSize+1))
		if n <= csar.MaxDefinitionSize {
			return data.Bytes(), err
		}
	}
	return nil, fmt.Errorf("%s is larger than the limit of %d MiB for a definition", name, csar.MaxDefinitionSize>>20)
}

// Exists reports whether there is a file or a folder at a path.
func (d Dir) Exists(name string) bool {
	_, err := fs.Stat(d.FS, name)
	return err == nil
}

// Describe returns the directory's metadata, with Entry filled in.
func (d Dir) Describe() (csar.Meta, error) {
	entries, err := fs.ReadDir(d.FS, ".")
	if err != nil {
		return csar.Meta{}, err
	}
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	nested, _ := fs.Glob(d.FS, "*/[Tt][Oo][Ss][Cc][Aa].*") // the pattern is sound
	return csar.Describe(d, append(names, nested...))
}

// Listing is what a walk over a directory found.
type Listing struct {
	// Files is sorted by path. A link counts as what it points to.
	Files []csar.File
	// Private are the paths that are left out because they tend to hold secrets or history.
	Private []string
	// Problems are the entries that cannot be had, such as links that leave the directory.
	Problems []error
}

// List walks a folder of the directory, or "." for all of it.
func (d Dir) List(folder string) (Listing, error) {
	w := walker{fsys: d.FS}
	err := w.visit(folder, nil)
	csar.Sort(w.Files)
	return w.Listing, err
}

type walker struct {
	Listing
	fsys    fs.FS
	visited int
}

func (w *walker) visit(name string, parents []fs.FileInfo) error {
	if w.visited++; w.visited > 2*csar.MaxFiles {
		return fmt.Errorf("the directory has more than %d entries", 2*csar.MaxFiles)
	}
	info, err := fs.Stat(w.fsys, name)
	switch {
	case err != nil:
		w.Problems = append(w.Problems, fmt.Errorf("%s cannot be read, or is a link that leaves the directory: %w", name, errors.Unwrap(err)))
	case info.Mode().IsRegular():
		w.Files = append(w.Files, csar.File{Path: name, Size: info.Size(), Executable: info.Mode()&0o100 != 0})
	case !info.IsDir():
		w.Problems = append(w.Problems, fmt.Errorf("%s is not a file, a folder or a link", name))
	case slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
		w.Problems = append(w.Problems, fmt.Errorf("the link %s leads in a circle", name))
	default:
		return w.enter(name, append(parents, info))
	}
	return nil
}

func (w *walker) enter(folder string, parents []fs.FileInfo) error {
	entries, err := fs.ReadDir(w.fsys, folder)
	if err != nil {
		w.Problems = append(w.Problems, err)
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if isPrivate(entry.Name()) || entry.Type() == fs.ModeSymlink && leadsToPrivate(w.fsys, name) {
			w.Private = append(w.Private, name)
		} else if !csar.IsLitter(entry.Name()) {
			if err := w.visit(name, parents); err != nil {
				return err
			}
		}
	}
	return nil
}

// digest fills in the digests of files, on all processors. It writes what it
// reads to passed, and returns each file's state at the time.
func (d Dir) digest(ctx context.Context, files []csar.File, passed io.Writer) ([]fs.FileInfo, error) {
	states := make([]fs.FileInfo, len(files))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range files {
		group.Go(func() error {
			file, info, err := d.Open(files[i].Path)
			if err != nil {
				return err
			}
			defer file.Close()
			states[i] = info
			files[i].Digest, files[i].Size, err = blob.Copy(passed, blob.Interruptible(ctx, file))
			return err
		})
	}
	return states, group.Wait()
}
