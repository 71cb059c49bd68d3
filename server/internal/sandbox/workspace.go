package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"unicode"

	"libretto/plugins/abi"
)

const (
	// MaxWorkspaceBytes is the most that plugins may keep in one workspace.
	MaxWorkspaceBytes = 1 << 30
	// fileCost is charged for each file and folder, so that empty ones are bounded too.
	fileCost = 4 << 10
)

// A file is written under this name and then renamed, so that nobody sees half of it.
const partial = ".libretto-partial"

// An Owner keeps track of which files and resources belong to the node that a job is for.
type Owner interface {
	// Claim makes a file the node's, durably, or says whose it is.
	Claim(path string) error
	// Release gives up a file that has been claimed.
	Release(path string) error
	// Keep records a resource durably, or forgets it if its value is empty.
	Keep(name, value string) error
	// Track records the id of a thing for people to see, or drops it if the id is empty.
	Track(name, id string, observed bool) error
}

// A Workspace is a deployment's own folder. It is reached only through os.Root, so no link leads out of it.
type Workspace struct {
	root *os.Root

	mu      sync.Mutex
	used    int64
	counted bool
}

// A File is a regular file of a workspace.
type File struct {
	Path string
	fs.FileInfo
}

// OpenWorkspace opens a folder that exists.
func OpenWorkspace(dir string) (*Workspace, error) {
	root, err := os.OpenRoot(dir)
	return &Workspace{root: root}, err
}

// Close closes the folder.
func (w *Workspace) Close() error { return w.root.Close() }

// Files lists the regular files, in lexical order.
func (w *Workspace) Files() ([]File, error) {
	var files []File
	err := fs.WalkDir(w.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && name != partial {
			var info fs.FileInfo
			if info, err = entry.Info(); err == nil {
				files = append(files, File{name, info})
			}
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
			return nil // a running step has removed it, or it is a folder whose name is not UTF-8
		}
		return err
	})
	return files, err
}

// Open opens a regular file for reading.
func (w *Workspace) Open(name string) (*os.File, error) {
	if !filepath.IsLocal(name) { // a script may have made a file of any name
		return nil, checkPath(name)
	}
	// A script may have left a named pipe, on which a plain open would wait.
	file, err := w.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, errors.Join(fmt.Errorf("%q is not a file", name), err, file.Close())
	}
	return file, nil
}

// checkPath allows one spelling of each path, so that two nodes cannot own the same file.
func checkPath(name string) error {
	if !fs.ValidPath(name) || name == "." || strings.HasPrefix(name, partial) ||
		strings.ContainsFunc(name, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) {
		return fmt.Errorf(`%q is not a path inside the workspace: it must be relative, with no "." or ".." in it`, name)
	}
	return nil
}

func (w *Workspace) write(owner Owner, file abi.Write) error {
	if err := checkPath(file.Path); err != nil {
		return err
	}
	if err := owner.Claim(file.Path); err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.count(); err != nil {
		return err
	}
	used := w.used - w.costOf(file.Path) + cost(file.Path, int64(len(file.Data)))
	if used > MaxWorkspaceBytes {
		return fmt.Errorf("the workspace would grow beyond its limit of %d MiB", MaxWorkspaceBytes>>20)
	}
	if err := w.replace(file); err != nil {
		return fmt.Errorf("%s cannot be written: %w", file.Path, err)
	}
	w.used = used
	return nil
}

// replace has the file on the disk before it returns, as the journal is about to say that it is.
func (w *Workspace) replace(file abi.Write) error {
	mode := fs.FileMode(0o644)
	if file.Private {
		mode = 0o600
	}
	if err := errors.Join(w.root.MkdirAll(path.Dir(file.Path), 0o755), w.root.RemoveAll(partial)); err != nil {
		return err
	}
	out, err := w.root.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = out.Write(file.Data)
	if err := errors.Join(err, out.Sync(), out.Close()); err != nil {
		return err
	}
	if err := w.root.Rename(partial, file.Path); err != nil {
		return err
	}
	folder, err := w.root.Open(path.Dir(file.Path))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

func (w *Workspace) remove(owner Owner, name string) error {
	if err := checkPath(name); err != nil {
		return err
	}
	if err := owner.Claim(name); err != nil {
		return err
	}
	if err := w.unlink(name); err != nil {
		return err
	}
	return owner.Release(name)
}

func (w *Workspace) unlink(name string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	// A claim may be all that there is, of a write that failed.
	if info, err := w.root.Lstat(name); err == nil && !info.IsDir() {
		if err := w.root.Remove(name); err != nil {
			return err
		}
		w.used -= cost(name, info.Size())
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if info, err := w.root.Lstat(folder); err != nil || !info.IsDir() || w.root.Remove(folder) != nil {
			break // it is not an empty folder
		}
	}
	return nil
}

func (w *Workspace) count() error {
	if w.counted {
		return nil
	}
	files, err := w.Files()
	w.used, w.counted = 0, err == nil
	for _, file := range files {
		w.used += cost(file.Path, file.Size())
	}
	return err
}

func (w *Workspace) costOf(name string) int64 {
	info, err := w.root.Lstat(name)
	if err != nil {
		return 0
	}
	return cost(name, info.Size())
}

func cost(name string, size int64) int64 { return size + fileCost*int64(1+strings.Count(name, "/")) }

// dir gives the folder's absolute path.
func (w *Workspace) dir() (string, error) { return filepath.Abs(w.root.Name()) }
