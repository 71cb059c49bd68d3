package engine

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sync/singleflight"

	"libretto/core/csar"
	"libretto/core/load"
	"libretto/core/source"
	"libretto/server/internal/sources"
)

// A bundle is the stored copy of a template and its artifacts. It is safe for concurrent use.
type bundle struct {
	src *sources.Source
	// unpack puts the files on the disk, for processes, unless they are there already.
	unpack func() error
	dir    string
	// root is the template's own folder in dir. It lies deep enough for every "../" to stay inside.
	root string
	// fetching has steps that need the same download share it.
	fetching singleflight.Group
}

func (e *Engine) openBundle(ctx context.Context, deploymentID, treeID string) (*bundle, error) {
	tree, err := e.Store.Tree(ctx, treeID)
	if err != nil {
		return nil, err
	}
	b := &bundle{dir: filepath.Join(e.folder(deploymentID), "artifacts", treeID)}
	depth := 0
	for _, f := range tree.Files {
		depth = max(depth, strings.Count(f.Path, "../"))
	}
	b.root = "service" + strings.Repeat("/service", depth)
	b.unpack = sync.OnceValue(func() error { return b.write(withoutDefinitions(e.Store.Package(ctx, tree))) })
	b.src, err = sources.Stored(ctx, e.Store, tree, sources.Options{})
	return b, err
}

// place gives the path in dir of a location.
func (b *bundle) place(location string) string {
	if archive, inner, found := strings.Cut(location, "!/"); found {
		return path.Join(b.place(archive)+"!", inner)
	}
	if u, err := url.Parse(location); err == nil && load.HasScheme(location) {
		return path.Join("elsewhere", path.Join("/", u.Host, u.Path))
	}
	return path.Join(b.root, location)
}

// file gives the absolute path of a location, once the bundle is unpacked.
func (b *bundle) file(location string) string { return filepath.Join(b.dir, b.place(location)) }

// write unpacks under another name first, so that a folder which is there is whole.
func (b *bundle) write(files csar.Package) error {
	if _, err := os.Stat(b.dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	partial := b.dir + ".partial"
	if err := errors.Join(os.RemoveAll(partial), os.MkdirAll(filepath.Join(partial, b.root), 0o700)); err != nil {
		return err
	}
	root, err := os.OpenRoot(partial)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, f := range files.Files {
		if err := writeFile(root, b.place(f.Path), files, f); err != nil {
			return err
		}
	}
	return os.Rename(partial, b.dir)
}

func writeFile(root *os.Root, name string, files csar.Package, f csar.File) error {
	content, err := files.Open(f)
	if err != nil {
		return err
	}
	defer content.Close()
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	out, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, f.Mode())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, source.Runnable(name, content))
	return errors.Join(err, out.Sync(), out.Close())
}

// bundleOf gives the files of the run that a record's origin names.
func (r *run) bundleOf(runID string) (*bundle, error) {
	if b := r.bundles[runID]; b != nil {
		return b, nil
	}
	origin, err := r.Store.Run(r.lasting, runID)
	if err != nil {
		return nil, err
	}
	// Two runs may share a tree, and must not both unpack it.
	if r.bundles[origin.Tree] == nil {
		if r.bundles[origin.Tree], err = r.openBundle(r.lasting, origin.Deployment, origin.Tree); err != nil {
			return nil, err
		}
	}
	r.bundles[runID] = r.bundles[origin.Tree]
	return r.bundles[runID], nil
}
