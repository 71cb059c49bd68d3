package csar

import (
	"archive/tar"
	"bufio"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
)

const (
	bufferSize = 64 << 10
	// maxPadding bounds what may follow the end of a compressed tarball.
	maxPadding = 16 << 20
	// gnuDumpDir is the type of a folder in what "tar --listed-incremental" writes.
	gnuDumpDir = 'D'
)

var errTruncated = errors.New("the archive is truncated")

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
		return errUnreadable(head)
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
		case gnuDumpDir:
			e.mode = fs.ModeDir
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
