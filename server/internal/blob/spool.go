package blob

import (
	"errors"
	"io"
	"os"

	"libretto/core/csar"
)

// Spool gives random access to streams, through temporary files that have
// no name and so never outlive the process. The zero value uses the system's
// temporary directory.
type Spool struct {
	dir   string
	files []*os.File
}

// NewSpool returns a spool on the disk of a directory.
func NewSpool(dir string) *Spool { return &Spool{dir: dir} }

// Fill reads r to its end. The result is good until Close.
func (s *Spool) Fill(r io.Reader) (csar.RandomAccess, error) {
	file, err := os.CreateTemp(s.dir, "libretto-")
	if err != nil {
		return nil, err
	}
	s.files = append(s.files, file)
	if err := os.Remove(file.Name()); err != nil {
		return nil, err
	}
	size, err := io.Copy(file, r)
	return io.NewSectionReader(file, 0, size), err
}

// Close frees the files that Fill made.
func (s *Spool) Close() error {
	var err error
	for _, file := range s.files {
		err = errors.Join(err, file.Close())
	}
	return err
}
