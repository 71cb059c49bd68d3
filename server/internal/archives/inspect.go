package archives

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"libretto/core/csar"
	"libretto/server/internal/blob"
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

// Verification says how much of a sound archive its digests cover.
type Verification struct {
	Files int `json:"files"`
	// Verified counts the files that have a recorded SHA-256 digest.
	Verified int `json:"verified"`
}

// Verify reads all of an archive or a directory, and checks its layout and its recorded digests.
func (in *Input) Verify(ctx context.Context) (Verification, error) {
	meta, files, err := in.digested(ctx)
	if err != nil {
		return Verification{}, err
	}
	result := Verification{Verified: len(meta.Digests)}
	for _, f := range files {
		if !csar.IsMeta(f.Path) {
			result.Files++
		}
	}
	return result, meta.Verify(files)
}

func (in *Input) digested(ctx context.Context) (csar.Meta, []csar.File, error) {
	if in.Dir == nil {
		archive, err := in.Read(ctx, csar.Options{Digests: true})
		if err != nil {
			return csar.Meta{}, nil, err
		}
		meta, err := archive.Describe()
		return meta, archive.Files, err
	}
	meta, err := Dir{in.Dir}.Describe()
	if err != nil {
		return csar.Meta{}, nil, err
	}
	files, err := in.Files(ctx)
	if err == nil {
		_, err = Dir{in.Dir}.digest(ctx, files)
	}
	return meta, files, err
}

// Cat copies one file to w. It stops reading an archive once it has the file,
// unless the file lies in an enclosing folder: only the end shows that to be one.
func (in *Input) Cat(ctx context.Context, w io.Writer, name string) error {
	name = path.Clean(name)
	if err := csar.CheckPath(name); err != nil {
		return err
	}
	if in.Dir == nil {
		return in.catFromArchive(ctx, w, name)
	}
	file, _, err := Dir{in.Dir}.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

var errCopied = errors.New("the file has been copied")

func (in *Input) catFromArchive(ctx context.Context, w io.Writer, name string) error {
	copyOut := func(content io.Reader) error {
		if _, err := io.Copy(w, content); err != nil {
			return err
		}
		return errCopied
	}
	var enclosed blob.Spool
	defer enclosed.Close()
	var candidate csar.RandomAccess
	var candidateName string
	archive, err := in.Read(ctx, csar.Options{Visit: func(entry csar.File, content io.Reader) (err error) {
		if entry.Path == name {
			return copyOut(content)
		}
		if _, inner, _ := strings.Cut(entry.Path, "/"); inner == name && candidate == nil {
			candidateName = entry.Path
			candidate, err = enclosed.Fill(content)
		}
		return err
	}})

	switch {
	case err != nil:
	case !archive.Exists(name):
		err = fmt.Errorf("%s: %w in the archive", name, fs.ErrNotExist)
	case archive.Entry(name) == candidateName:
		err = copyOut(io.NewSectionReader(candidate, 0, candidate.Size()))
	default: // a link, whose target has passed already
		data, readErr := archive.Read(name)
		if readErr != nil {
			return fmt.Errorf("%s is a link to a large file; ask for %s", name, archive.Entry(name))
		}
		err = copyOut(bytes.NewReader(data))
	}
	if errors.Is(err, errCopied) {
		return nil
	}
	return err
}
