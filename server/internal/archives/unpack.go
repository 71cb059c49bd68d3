package archives

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"libretto/core/csar"
)

// Unpack writes an archive's files into a directory, which it creates if need
// be. It writes no link and overwrites nothing. The files take their places only
// once the whole archive has been read and verified, and a failure leaves
// nothing behind.
func (in *Input) Unpack(ctx context.Context, dir string) (err error) {
	u := unpacker{staged: map[string]string{}}
	defer func() {
		if err != nil {
			u.undo()
		}
	}()
	archive, err := u.stageAll(ctx, in, dir)
	defer func() { err = errors.Join(err, os.RemoveAll(u.staging)) }()
	if err != nil {
		return err
	}
	for _, f := range archive.Files {
		if err := checkFree(dir, f.Path); err != nil {
			return err
		}
	}
	for _, f := range archive.Files {
		if err := u.place(archive.Entry(f.Path), filepath.Join(dir, f.Path), f.Mode()); err != nil {
			return err
		}
	}
	return nil
}

type unpacker struct {
	staging string
	staged  map[string]string // where the content of each entry lies now
	created []string          // files and folders, the outermost first
}

// stageAll reads an archive into a new folder of dir, which the caller must remove, and verifies it.
func (u *unpacker) stageAll(ctx context.Context, in *Input, dir string) (archive *csar.Archive, err error) {
	if in.Dir != nil {
		return nil, fmt.Errorf("%s is a directory, not an archive", in.Name)
	}
	if err := u.makeDir(dir); err != nil {
		return nil, err
	}
	if u.staging, err = os.MkdirTemp(dir, ".unpack-"); err != nil {
		return nil, err
	}
	// A repository is a directory that people edit, so digests in it say nothing.
	if archive, err = in.Read(ctx, csar.Options{Digests: true, Visit: u.stage}); err != nil || in.isRepository {
		return archive, err
	}
	meta, err := archive.Describe()
	if err != nil { // an archive with no usable entry can still be unpacked, to be mended
		if meta, err = csar.ReadMeta(archive.Read); err != nil {
			return nil, err
		}
	}
	_, err = csar.Package{Meta: meta, Files: csar.WithoutMeta(archive.Files), Open: func(f csar.File) (io.ReadCloser, error) {
		return os.Open(u.staged[archive.Entry(f.Path)])
	}}.Verify()
	return archive, err
}

func (u *unpacker) stage(entry csar.File, content io.Reader) error {
	name := filepath.Join(u.staging, strconv.Itoa(len(u.staged)))
	u.staged[entry.Path] = name
	return WriteNew(name, entry.Mode(), content)
}

// WriteNew writes a file that must not exist yet.
func WriteNew(name string, mode fs.FileMode, content io.Reader) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(name)
	}
	return err
}

// checkFree refuses a path that is taken, or that leads through anything but real folders.
func checkFree(dir, name string) error {
	for part := name; part != "."; part = path.Dir(part) {
		if info, err := os.Lstat(filepath.Join(dir, part)); err == nil && (part == name || !info.IsDir()) {
			return errTaken(filepath.Join(dir, part))
		}
	}
	return nil
}

func errTaken(name string) error {
	return fmt.Errorf("%s exists already, and unpacking overwrites nothing", name)
}

func (u *unpacker) place(entry, name string, mode fs.FileMode) error {
	if err := u.makeDir(filepath.Dir(name)); err != nil {
		return err
	}
	// Two paths of the archive are one on a file system that ignores case.
	if _, err := os.Lstat(name); err == nil {
		return errTaken(name)
	}
	from := u.staged[entry]
	var err error
	if filepath.Dir(from) == filepath.Clean(u.staging) {
		err = os.Rename(from, name)
	} else { // the archive has a link to a file that is in place
		err = copyFile(from, name, mode)
	}
	if err == nil {
		u.staged[entry], u.created = name, append(u.created, name)
	}
	return err
}

func copyFile(from, to string, mode fs.FileMode) error {
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	return WriteNew(to, mode, file)
}

func (u *unpacker) makeDir(dir string) error {
	dir = filepath.Clean(dir)
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := u.makeDir(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	u.created = append(u.created, dir)
	return nil
}

func (u *unpacker) undo() {
	for _, name := range slices.Backward(u.created) {
		_ = os.Remove(name) // the failure that led here is the one to report
	}
}
