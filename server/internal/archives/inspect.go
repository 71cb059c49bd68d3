package archives

import (
	"context"
	"errors"

	"libretto/core/csar"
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
