package csar

import (
	"archive/tar"
	"archive/zip"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/pgzip"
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

const (
	// The level and the block size decide the bytes; the number of blocks in
	// flight decides only the speed and the memory.
	compression    = 3
	gzipBlockSize  = 1 << 20
	gzipBlockCount = 8
)

// modified is the time of every entry. Zip cannot hold one before 1980.
var modified = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Package is the content of an archive that is to be written.
type Package struct {
	// Meta gives the entry and the custom keys. Its version and digests are replaced.
	Meta Meta
	// Legacy asks for CSAR 1.1, which tools for TOSCA 1.x need, in place of 2.0.
	Legacy bool
	// Files are sorted by path, have their sizes and digests, and are without TOSCA.meta.
	Files []File
	Open  func(File) (io.ReadCloser, error)
}

// Write writes TOSCA.meta with every file's digest, then the definitions, then
// the artifacts. The same package always gives the same bytes.
func (p Package) Write(w io.Writer, format Format) error {
	if err := CheckFiles(p.Files); err != nil {
		return err
	}
	if err := p.Meta.CheckDefinitions(func(name string) bool { _, ok := Find(p.Files, name); return ok }); err != nil {
		return err
	}
	switch format {
	case TarGzip:
		return p.writeTarGzip(w)
	case Tar:
		return p.writeTar(w)
	case Zip:
		return p.writeZip(w)
	}
	return fmt.Errorf("unknown archive format %q", format)
}

func (p Package) writeTarGzip(w io.Writer) error {
	compressor, err := pgzip.NewWriterLevel(w, compression)
	if err != nil {
		return err
	}
	if err := compressor.SetConcurrency(gzipBlockSize, gzipBlockCount); err != nil {
		return err
	}
	compressor.ModTime = modified
	if err := p.writeTar(compressor); err != nil {
		_ = compressor.Close() // ends its goroutines; the tarball inside stays visibly unfinished
		return err
	}
	return compressor.Close()
}

func (p Package) writeTar(w io.Writer) error {
	archive := tar.NewWriter(w)
	err := p.writeEntries(func(f File) (io.Writer, error) {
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

func (p Package) writeZip(w io.Writer) error {
	archive := zip.NewWriter(w)
	compressor, err := flate.NewWriter(nil, compression)
	if err != nil {
		return err
	}
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		compressor.Reset(w)
		return compressor, nil
	})
	err = p.writeEntries(func(f File) (io.Writer, error) {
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

func (p Package) writeEntries(create func(File) (io.Writer, error)) error {
	name, text := p.metadata()
	w, err := create(File{Path: name, Size: int64(len(text))})
	if err != nil {
		return err
	}
	if _, err := w.Write(text); err != nil {
		return err
	}
	buffer := make([]byte, bufferSize)
	for _, f := range p.readingOrder() {
		if w, err = create(f); err != nil {
			return err
		}
		if err := p.copy(w, f, buffer); err != nil {
			return fmt.Errorf("%s: %w", f.Path, err)
		}
	}
	return nil
}

func (p Package) copy(w io.Writer, f File, buffer []byte) error {
	content, err := p.Open(f)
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

// metadata returns the path and the text of TOSCA.meta.
func (p Package) metadata() (string, []byte) {
	meta := p.Meta
	meta.Complete, meta.Digests = true, make(map[string]string, len(p.Files))
	for _, f := range p.Files {
		meta.Digests[f.Path] = f.Digest
	}
	if p.Legacy {
		meta.Version = legacyVersion
		return LegacyMetaPath, meta.Bytes()
	}
	meta.Version = version
	return MetaPath, meta.Bytes()
}

// readingOrder puts first what a reader of the stream needs first.
func (p Package) readingOrder() []File {
	var entry, definitions, artifacts []File
	for _, f := range p.Files {
		switch {
		case f.Path == p.Meta.Entry:
			entry = append(entry, f)
		case IsDefinition(f.Path) || slices.Contains(p.Meta.Others, f.Path):
			definitions = append(definitions, f)
		default:
			artifacts = append(artifacts, f)
		}
	}
	return slices.Concat(entry, definitions, artifacts)
}
