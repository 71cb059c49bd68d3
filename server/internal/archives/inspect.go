package archives

import (
	"context"
	"errors"
	"fmt"
	"io"

	"libretto/core/csar"
	"libretto/server/internal/blob"
	"libretto/server/internal/fetch"
)

// Files lists an archive or a directory.
func (in *Input) Files(ctx context.Context) ([]csar.File, error) {
	if in.Dir != nil {
		listing, err := Dir{in.Dir}.List(".")
		return listing.Files, errors.Join(err, errors.Join(listing.Problems...))
	}
	archive, err := in.Read(ctx, csar.Options{})
	if err != nil {
		return nil, err
	}
	return archive.Files, nil
}

// Package reads all of an archive or a directory for its digests, and tells
// envelope of a signature round it. The result is good until Close.
func (in *Input) Package(ctx context.Context, envelope func(csar.Envelope) error) (csar.Package, error) {
	if in.Dir != nil {
		return Dir{in.Dir}.Package(ctx)
	}
	// A manifest, which may come last, can ask for other digests than SHA-256, and a pipe cannot be read again.
	if in.isPipe() {
		whole, err := in.spool.Fill(io.LimitReader(blob.Interruptible(ctx, in.Stream), in.maxSize()))
		if err != nil {
			return csar.Package{}, err
		}
		in.Stream = io.NewSectionReader(whole, 0, whole.Size())
	}
	archive, err := in.Read(ctx, csar.Options{Digests: true, Envelope: envelope})
	if err != nil {
		return csar.Package{}, err
	}
	meta, err := archive.Describe()
	return csar.Package{
		Meta: meta, Files: csar.WithoutMeta(archive.Files), Open: archive.Open,
		Scan: func(files []csar.File, visit func(csar.File, io.Reader) error) error {
			return in.scan(ctx, archive, files, visit)
		},
	}, err
}

// scan visits files of an archive that has been read, and reads it again for those that were too large to hold.
func (in *Input) scan(ctx context.Context, archive *csar.Archive, files []csar.File, visit func(csar.File, io.Reader) error) error {
	wanted := map[string]csar.File{}
	for _, f := range files {
		if content, err := archive.Open(f); err != nil {
			wanted[archive.Entry(f.Path)] = f
		} else if err := visit(f, content); err != nil {
			return err
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	again, err := in.again(ctx)
	if err != nil {
		return err
	}
	defer again.Close()
	_, err = again.Read(ctx, csar.Options{Visit: func(entry csar.File, content io.Reader) error {
		if f, isWanted := wanted[entry.Path]; isWanted {
			return visit(f, content)
		}
		return nil
	}})
	return err
}

func (in *Input) isFile() bool {
	_, isFile := in.Stream.(csar.RandomAccess)
	return isFile
}

// isPipe is true of an archive that cannot be read again.
func (in *Input) isPipe() bool { return !in.isFile() && !fetch.IsURL(in.Name) && !in.isRepository }

// again opens the same archive from its start.
func (in *Input) again(ctx context.Context) (*Input, error) {
	if whole, ok := in.Stream.(csar.RandomAccess); ok {
		return &Input{Stream: io.NewSectionReader(whole, 0, whole.Size()), opt: in.opt}, nil
	}
	return Open(ctx, in.Name, in.opt)
}

// Package reads all of the directory for its digests.
func (d Dir) Package(ctx context.Context) (csar.Package, error) {
	meta, err := d.Describe()
	if err != nil {
		return csar.Package{}, err
	}
	listing, err := d.List(".")
	if err = errors.Join(err, errors.Join(listing.Problems...)); err != nil {
		return csar.Package{}, err
	}
	files := csar.WithoutMeta(listing.Files)
	_, err = d.digest(ctx, files, io.Discard)
	return csar.Package{Meta: meta, Files: files, Open: d.openFile}, err
}

func (d Dir) openFile(f csar.File) (io.ReadCloser, error) {
	file, _, err := d.Open(f.Path)
	return file, err
}

// digestOf returns the digest of one file of the directory.
func (d Dir) digestOf(name string) (string, error) {
	file, _, err := d.Open(name)
	if err != nil {
		return "", fmt.Errorf("%s cannot be read: %w", name, err)
	}
	defer file.Close()
	digest, _, err := blob.Copy(io.Discard, file)
	return digest, err
}
