package csar

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// HeadSize is how much of the start of a file IsArchive needs.
const HeadSize = 512

const (
	bufferSize = 64 << 10
	// maxPadding bounds what may follow the end of a compressed tarball.
	maxPadding = 16 << 20
)

var (
	// ErrNotArchive is returned for content that is neither a tarball nor a zip.
	ErrNotArchive = errors.New("not a CSAR: expected a tar, a gzipped tar or a zip archive")
	errTruncated  = errors.New("the archive is truncated")
)

// IsArchive reports whether content that starts with head is an archive that Read understands.
func IsArchive(head []byte) bool { return isGzip(head) || isZip(head) || isTar(head) }

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b")) }

func isZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}

func isTar(head []byte) bool {
	magic := head[min(257, len(head)):]
	return bytes.HasPrefix(magic, []byte("ustar\x00")) || bytes.HasPrefix(magic, []byte("ustar  \x00"))
}

// RandomAccess is an archive that can be read in any order, such as a
// *bytes.Reader or an *io.SectionReader.
type RandomAccess interface {
	io.ReaderAt
	Size() int64
}

// entry is a member of an archive, in terms that tar and zip share.
type entry struct {
	name string
	size int64
	mode fs.FileMode
	// target is what a link points to: from the root for a hard link, and from
	// the link's folder for a symbolic one.
	target  string
	content io.Reader
}

// walk finds the format from the content and passes each entry to s.
func (s *scanner) walk(r io.Reader) error {
	buffered := bufio.NewReaderSize(r, bufferSize)
	head, err := peek(buffered)
	if err != nil {
		return err
	}
	whole, isWhole := r.(RandomAccess)
	switch {
	case isGzip(head):
		return s.walkGzip(buffered)
	case isWhole && isZip(head):
		return s.walkZip(whole)
	case isWhole && isTar(head): // seeks over content that nobody reads
		return s.walkTar(io.NewSectionReader(whole, 0, whole.Size()))
	}
	return s.walkStream(buffered)
}

func peek(r *bufio.Reader) ([]byte, error) {
	head, err := r.Peek(HeadSize)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

func (s *scanner) walkGzip(r io.Reader) error {
	inflated, err := gzip.NewReader(r)
	if err != nil {
		return err
	}
	buffered := bufio.NewReaderSize(inflated, bufferSize)
	if err := s.walkStream(buffered); err != nil {
		return err
	}
	// The checksum lies at the very end. Blocked writers pad after it with zeros.
	switch _, err := io.CopyN(io.Discard, buffered, maxPadding); {
	case err == nil:
		return errors.New("the archive goes on after its end")
	case errors.Is(err, io.EOF), errors.Is(err, gzip.ErrHeader):
		return nil
	default:
		return err
	}
}

func (s *scanner) walkStream(r *bufio.Reader) error {
	head, err := peek(r)
	switch {
	case err != nil:
		return err
	case isTar(head):
		return s.walkTar(r)
	case !isZip(head):
		return ErrNotArchive
	}
	whole, err := s.spool(r)
	if err != nil {
		return err
	}
	return s.walkZip(whole)
}

func (s *scanner) spool(r io.Reader) (RandomAccess, error) {
	if s.Spool == nil {
		return nil, errors.New("a zip archive cannot be read from a stream here; use a tarball")
	}
	whole, err := s.Spool(io.LimitReader(r, s.MaxSize))
	if err == nil && whole.Size() == s.MaxSize {
		err = s.errTooLarge()
	}
	return whole, err
}

func (s *scanner) walkTar(r io.Reader) error {
	watched := &endWatcher{Reader: r}
	archive := tar.NewReader(watched)
	for {
		h, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF) && watched.ranOut:
			return errTruncated
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		e := entry{name: h.Name, size: h.Size, mode: h.FileInfo().Mode(), content: archive}
		switch h.Typeflag {
		case tar.TypeXGlobalHeader: // git archive notes its commit in one
			e.name, e.mode = "", fs.ModeDir
		case tar.TypeLink, tar.TypeSymlink:
			e.target = h.Linkname
		}
		if err := s.add(e); err != nil {
			return err
		}
	}
}

// endWatcher notes whether a reader ran out, because archive/tar takes a
// tarball that is cut between two entries for a whole one.
type endWatcher struct {
	io.Reader
	ranOut bool
}

func (w *endWatcher) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	w.ranOut = w.ranOut || n < len(p) && errors.Is(err, io.EOF)
	return n, err
}

func (w *endWatcher) Seek(offset int64, whence int) (int64, error) {
	if seeker, ok := w.Reader.(io.Seeker); ok {
		return seeker.Seek(offset, whence)
	}
	return 0, errors.ErrUnsupported
}

func (s *scanner) walkZip(r RandomAccess) error {
	archive, err := zip.NewReader(r, r.Size())
	if errors.Is(err, zip.ErrFormat) {
		return errors.New("the zip archive is truncated or damaged")
	}
	if err != nil {
		return err
	}
	// The directory gives all sizes at once, and archive/zip holds entries to them.
	room := uint64(s.MaxSize)
	for _, f := range archive.File {
		if f.UncompressedSize64 > room {
			return s.errTooLarge()
		}
		room -= f.UncompressedSize64
	}
	if parts := envelopeParts(archive.File); parts != nil && !s.isWrapped {
		return s.walkEnvelope(parts)
	}
	for _, f := range archive.File {
		if err := s.addZipped(f); err != nil {
			return err
		}
	}
	return nil
}

func (s *scanner) addZipped(f *zip.File) error {
	const encrypted = 0x1
	if f.Flags&encrypted != 0 {
		return fmt.Errorf("%q is encrypted", f.Name)
	}
	content, err := f.Open()
	if err != nil {
		return fmt.Errorf("%q: %w", f.Name, err)
	}
	defer content.Close()

	// Some Windows tools write backslashes.
	e := entry{name: strings.ReplaceAll(f.Name, `\`, "/"), size: int64(f.UncompressedSize64), mode: f.Mode(), content: content}
	if strings.HasSuffix(e.name, "/") {
		e.mode = fs.ModeDir
	}
	if e.mode&fs.ModeSymlink != 0 {
		target, err := io.ReadAll(io.LimitReader(content, maxPathLength+1))
		if err != nil {
			return fmt.Errorf("%q: %w", f.Name, err)
		}
		e.target = string(target)
	}
	return s.add(e)
}
