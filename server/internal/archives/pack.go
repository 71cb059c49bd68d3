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
	"libretto/server/internal/blob"
	"libretto/server/internal/progress"
)

// PackOptions say what to write.
type PackOptions struct {
	csar.SealOptions
	Format csar.Format
	// Output is the file to write, or "-" for Stdout.
	Output string
	Stdout io.Writer
	// Extra are files to add, or to pack in place of the directory's own.
	Extra map[string]Extra
	// Others are those of them that join the Other-Definitions.
	Others []string
	// Secret names a file on this machine, such as a key, that stays out even if it lies in the directory.
	Secret string
	Meter  *progress.Meter
}

// Extra is a file that does not lie in the directory.
type Extra struct {
	Content    csar.RandomAccess
	Executable bool
}

func (e Extra) open() io.Reader { return io.NewSectionReader(e.Content, 0, e.Content.Size()) }

// Packed tells how an archive differs from its directory.
type Packed struct {
	// LeftOut are the private paths.
	LeftOut []string
	// Outdated is the manifest that no longer matched the files and was written anew, or nil.
	Outdated *csar.Manifest
}

// Pack writes the directory as an archive. The output file appears only when it is whole.
func (d Dir) Pack(ctx context.Context, opt PackOptions) (Packed, error) {
	meta, err := d.Describe()
	if err != nil {
		return Packed{}, err
	}
	meta.Others = append(meta.Others, opt.Others...)
	files, leftOut, err := d.packable(opt)
	if err != nil {
		return Packed{}, err
	}
	reading := opt.Meter.Start("Computing digests", csar.TotalSize(files))
	states, err := d.digest(ctx, files, reading)
	reading.End()
	if err != nil {
		return Packed{}, err
	}
	all, err := withExtra(files, opt.Extra)
	if err != nil {
		return Packed{}, err
	}

	writing := opt.Meter.Start("Packing", csar.TotalSize(all))
	defer writing.End()
	sealed, err := csar.Package{Meta: meta, Files: all, Open: func(f csar.File) (io.ReadCloser, error) {
		if extra, ok := opt.Extra[f.Path]; ok {
			return io.NopCloser(extra.open()), nil
		}
		file, err := d.openFile(f)
		return struct {
			io.Reader
			io.Closer
		}{io.TeeReader(blob.Interruptible(ctx, file), writing), file}, err
	}}.Seal(opt.SealOptions)
	if err != nil {
		return Packed{}, err
	}
	return Packed{leftOut, sealed.Outdated}, writeOutput(opt, func(w io.Writer) error {
		if err := sealed.Write(w, opt.Format); err != nil {
			return err
		}
		return d.checkUnchanged(files, states)
	})
}

// packable lists the directory's files that go into the archive as they are, and the private ones.
func (d Dir) packable(opt PackOptions) (files []csar.File, leftOut []string, err error) {
	listing, err := d.List(".")
	if err = errors.Join(err, errors.Join(listing.Problems...)); err != nil {
		return nil, nil, err
	}
	earlier, _ := os.Stat(opt.Output) // an earlier archive at the output's place is no part of the next one
	if redirected, ok := opt.Stdout.(*os.File); ok && opt.Output == Stdin {
		earlier, _ = redirected.Stat()
	}
	secret, _ := os.Stat(opt.Secret)
	for _, f := range csar.WithoutMeta(listing.Files) {
		if _, isReplaced := opt.Extra[f.Path]; d.isSame(f, secret) {
			listing.Private = append(listing.Private, f.Path)
		} else if !isReplaced && !d.isSame(f, earlier) {
			files = append(files, f)
		}
	}
	return files, listing.Private, csar.CheckFiles(files)
}

func (d Dir) isSame(f csar.File, other fs.FileInfo) bool {
	if other == nil || other.Size() != f.Size {
		return false
	}
	info, err := fs.Stat(d.FS, f.Path)
	return err == nil && os.SameFile(info, other)
}

func withExtra(files []csar.File, extra map[string]Extra) ([]csar.File, error) {
	files = slices.Clone(files)
	for name, e := range extra {
		digest, size, err := blob.Copy(io.Discard, e.open())
		if err != nil {
			return nil, err
		}
		files = append(files, csar.File{Path: name, Size: size, Executable: e.Executable, Digest: digest})
	}
	csar.Sort(files)
	return files, nil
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
	// Like tar, it does not wait for the disk: the directory can be packed again.
	if err := pending.Close(); err != nil {
		return err
	}
	return os.Rename(pending.Name(), opt.Output)
}
