package blob

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// Dir is a store in a directory, which several machines may have mounted.
type Dir string

func (d Dir) file(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// Put implements Store.
func (d Dir) Put(ctx context.Context, name string, content io.Reader) error {
	folder := d.file(path.Dir(name))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(d.file(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if _, err = io.Copy(file, Interruptible(ctx, content)); err == nil {
		err = errors.Join(file.Sync(), SyncDir(folder), SyncDir(filepath.Dir(folder)))
	}
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(file.Name()) // a sweep clears what stays
	}
	return err
}

// SyncDir puts the names in a folder on the disk, so that a new or removed file stays so after a power cut.
func SyncDir(name string) error {
	dir, err := os.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// Open implements Store.
func (d Dir) Open(_ context.Context, name string) (io.ReadSeekCloser, error) {
	return os.Open(d.file(name))
}

// Remove implements Store.
func (d Dir) Remove(_ context.Context, name string) error {
	return unlessAbsent(os.Remove(d.file(name)))
}

// List implements Store.
func (d Dir) List(_ context.Context, folder string) ([]Entry, error) {
	files, err := os.ReadDir(d.file(folder))
	var entries []Entry
	for _, file := range files {
		if info, err := file.Info(); err == nil { // or else it has just been removed
			entries = append(entries, Entry{Name: folder + "/" + file.Name(), Written: info.ModTime()})
		}
	}
	return entries, unlessAbsent(err)
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
