package sources

import (
	"context"
	"io"
	"io/fs"
	"os"
	"slices"

	"libretto/core/csar"
	"libretto/server/internal/archives"
)

// root is a tree of files.
type root interface {
	// Exists reports whether there is a file or a folder.
	Exists(name string) bool
	open(name string) (content io.ReadCloser, size int64, err error)
	// list returns the file with a name, or the files in the folder.
	list(name string) ([]csar.File, error)
	// contents returns the files that an archive of it would have, with their digests.
	contents(context.Context) (csar.Package, error)
}

func readDefinition(r root, name string) ([]byte, error) {
	content, size, err := r.open(name)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return archives.ReadDefinition(name, content, size)
}

// disk is a directory.
type disk struct{ archives.Dir }

func (d disk) open(name string) (io.ReadCloser, int64, error) {
	file, info, err := d.Open(name)
	if err != nil {
		return nil, 0, err
	}
	return file, info.Size(), nil
}

func (d disk) list(name string) ([]csar.File, error) {
	if _, err := fs.Stat(d.FS, name); err != nil {
		return nil, err
	}
	listing, err := d.List(name)
	return listing.Files, err
}

func (d disk) contents(ctx context.Context) (csar.Package, error) { return d.Package(ctx) }

// unconfined is a directory that, unlike those of os.DirFS, ".." may leave.
type unconfined string

func (u unconfined) Open(name string) (fs.File, error) { return os.Open(string(u) + "/" + name) }

func (u unconfined) Stat(name string) (fs.FileInfo, error) { return os.Stat(string(u) + "/" + name) }

// listed is an archive or a stored tree.
type listed struct {
	files   []csar.File // sorted by path
	content func(csar.File) (io.ReadCloser, error)
}

func (l listed) at(name string) []csar.File {
	if name == "." {
		return l.files
	}
	if f, ok := csar.Find(l.files, name); ok {
		return []csar.File{f}
	}
	return csar.Under(l.files, name)
}

func (l listed) Exists(name string) bool { return len(l.at(name)) > 0 }

func (l listed) open(name string) (io.ReadCloser, int64, error) {
	f, ok := csar.Find(l.files, name)
	if !ok {
		return nil, 0, &fs.PathError{Op: "open", Path: name, Err: csar.NotFound(name, slices.Values(csar.Paths(l.files)))}
	}
	content, err := l.content(f)
	return content, f.Size, err
}

func (l listed) list(name string) ([]csar.File, error) {
	if name != "." && !l.Exists(name) {
		return nil, &fs.PathError{Op: "list", Path: name, Err: fs.ErrNotExist}
	}
	return slices.Clone(l.at(name)), nil
}

func (l listed) contents(context.Context) (csar.Package, error) {
	files := slices.DeleteFunc(csar.WithoutMeta(l.files), func(f csar.File) bool { return csar.CheckPath(f.Path) != nil })
	return csar.Package{Files: files, Open: l.content}, nil
}
