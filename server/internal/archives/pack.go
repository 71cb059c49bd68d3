package archives

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"libretto/core/csar"
)

// PackOptions say what to write.
type PackOptions struct {
	Format csar.Format
	// Legacy asks for CSAR 1.1.
	Legacy bool
	// Output is the file to write, or "-" for Stdout.
	Output string
	Stdout io.Writer
}

// Pack writes a directory as an archive, and returns the private paths that it
// left out. The output file appears only when it is whole.
func Pack(ctx context.Context, dir string, opt PackOptions) (leftOut []string, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	d := Dir{root.FS()}
	meta, err := d.Describe()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	listing, err := d.List(".")
	if err = errors.Join(err, errors.Join(listing.Problems...)); err != nil {
		return nil, err
	}

	// An earlier archive at the output's place is no part of the next one.
	earlier, _ := os.Stat(opt.Output)
	files := slices.DeleteFunc(listing.Files, func(f csar.File) bool {
		if earlier != nil && earlier.Size() == f.Size {
			if info, err := root.Stat(f.Path); err == nil && os.SameFile(info, earlier) {
				return true
			}
		}
		return csar.IsMeta(f.Path)
	})
	if err := csar.CheckFiles(files); err != nil {
		return nil, err
	}
	states, err := d.digest(ctx, files)
	if err != nil {
		return nil, err
	}
	pack := csar.Package{Meta: meta, Legacy: opt.Legacy, Files: files, Open: func(f csar.File) (io.ReadCloser, error) {
		file, _, err := d.Open(f.Path)
		return struct {
			io.Reader
			io.Closer
		}{interruptible{ctx, file}, file}, err
	}}
	return listing.Private, writeOutput(opt, func(w io.Writer) error {
		if err := pack.Write(w, opt.Format); err != nil {
			return err
		}
		return d.checkUnchanged(files, states)
	})
}

// checkUnchanged makes sure that the digests, which are written first, are those of what followed.
func (d Dir) checkUnchanged(files []csar.File, states []fs.FileInfo) error {
	for i, f := range files {
		if info, err := fs.Stat(d.FS, f.Path); err != nil || !info.ModTime().Equal(states[i].ModTime()) {
			return fmt.Errorf("%s changed while it was being packed", f.Path)
		}
	}
	return nil
}

func writeOutput(opt PackOptions, write func(io.Writer) error) error {
	buffered := func(w io.Writer) error {
		buffer := bufio.NewWriterSize(w, 256<<10)
		if err := write(buffer); err != nil {
			return err
		}
		return buffer.Flush()
	}
	if opt.Output == Stdin {
		return buffered(opt.Stdout)
	}
	if info, err := os.Stat(opt.Output); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", opt.Output)
	}
	pending, err := renameio.NewPendingFile(opt.Output, renameio.WithTempDir(filepath.Dir(opt.Output)), renameio.WithPermissions(0o666))
	if err != nil {
		return fmt.Errorf("%s cannot be written: %w", opt.Output, errors.Unwrap(err))
	}
	defer func() { _ = pending.Cleanup() }()
	if err := buffered(pending); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}
