package csar

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// Format is a kind of archive. Its value is the usual file extension.
type Format string

// The formats that are written.
const (
	TarGzip Format = "tar.gz"
	Tar     Format = "tar"
	Zip     Format = "zip"
)

// FormatOf returns the format that a file's name asks for.
func FormatOf(name string) (Format, bool) {
	switch name = strings.ToLower(name); name[strings.LastIndexByte(name, '.')+1:] {
	case "gz", "tgz":
		return TarGzip, true
	case "tar", "csar2":
		return Tar, true
	case "zip", "csar":
		return Zip, true
	}
	return "", false
}

// modified is the time of every entry. Zip cannot hold one before 1980.
var modified = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Write writes TOSCA.meta, then the definitions, then the artifacts.
func (s *Sealed) Write(w io.Writer, format Format) error {
	switch format {
	case TarGzip:
		return withDeflater(w, func(z *deflater) error { return z.writeGzip(s.writeTar) })
	case Tar:
		return s.writeTar(w)
	case Zip:
		return withDeflater(nil, func(z *deflater) error { return s.writeZip(w, z) })
	}
	return fmt.Errorf("unknown archive format %q", format)
}

// Size returns the number of bytes that Write gives. For a compressed format it takes as long as writing.
func (s *Sealed) Size(format Format) (int64, error) {
	measured := *s
	if format == Tar {
		measured.content.Open = func(f File) (io.ReadCloser, error) { return io.NopCloser(io.LimitReader(filler{}, f.Size)), nil }
	}
	var n counter
	err := measured.Write(&n, format)
	return int64(n), err
}

// filler reads as any number of bytes, at no cost.
type filler struct{}

func (filler) Read(p []byte) (int, error) { return len(p), nil }

type counter int64

func (n *counter) Write(p []byte) (int, error) {
	*n += counter(len(p))
	return len(p), nil
}

func (s *Sealed) writeTar(w io.Writer) error {
	archive := tar.NewWriter(w)
	err := s.writeEntries(func(f File) (io.Writer, error) {
		// With no format named, a header is UStar if it can be, and otherwise PAX.
		return archive, archive.WriteHeader(&tar.Header{
			Typeflag: tar.TypeReg, Name: f.Path, Size: f.Size, Mode: int64(f.Mode()), ModTime: modified,
		})
	})
	if err != nil {
		return err
	}
	return archive.Close()
}

func (s *Sealed) writeZip(w io.Writer, compressor *deflater) error {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		compressor.out = w
		return compressor, nil
	})
	err := s.writeEntries(func(f File) (io.Writer, error) {
		header := &zip.FileHeader{Name: f.Path, Method: zip.Deflate, Modified: modified}
		header.SetMode(f.Mode())
		return archive.CreateHeader(header)
	})
	if err != nil {
		return err
	}
	return archive.Close()
}

// Mode returns the permissions that a file is written with.
func (f File) Mode() fs.FileMode {
	if f.Executable {
		return 0o755
	}
	return 0o644
}

func (s *Sealed) writeEntries(create func(File) (io.Writer, error)) error {
	buffer := make([]byte, bufferSize)
	for _, f := range s.readingOrder() {
		w, err := create(f)
		if err != nil {
			return err
		}
		if err := s.copy(w, f, buffer); err != nil {
			return fmt.Errorf("%s: %w", f.Path, err)
		}
	}
	return nil
}

func (s *Sealed) open(f File) (io.ReadCloser, error) {
	switch meta := s.content.Meta; {
	case f.Path == meta.Path:
		return io.NopCloser(bytes.NewReader(meta.Text)), nil
	case s.manifest != nil && f.Path == meta.ManifestPath():
		return io.NopCloser(bytes.NewReader(s.manifest)), nil
	}
	return s.content.Open(f)
}

func (s *Sealed) copy(w io.Writer, f File, buffer []byte) error {
	content, err := s.open(f)
	if err != nil {
		return err
	}
	defer content.Close()
	n, err := io.CopyBuffer(w, io.LimitReader(content, f.Size+1), buffer)
	if err == nil && n != f.Size {
		return fmt.Errorf("its size is no longer %d bytes", f.Size)
	}
	return err
}

// readingOrder puts first what a reader of the stream needs first.
func (s *Sealed) readingOrder() []File {
	var meta, entry, definitions, artifacts []File
	if m := s.content.Meta; m.Path != "" { // a signed package may have none
		meta = []File{{Path: m.Path, Size: int64(len(m.Text))}}
	}
	for _, f := range s.content.Files {
		switch {
		case f.Path == s.content.Meta.Entry:
			entry = append(entry, f)
		case IsDefinition(f.Path) || slices.Contains(s.content.Meta.Others, f.Path):
			definitions = append(definitions, f)
		default:
			artifacts = append(artifacts, f)
		}
	}
	return slices.Concat(meta, entry, definitions, artifacts)
}
