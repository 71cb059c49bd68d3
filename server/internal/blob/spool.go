package blob

import (
	"io"
	"os"

	"libretto/core/csar"
)

// Spool gives random access to one stream, through a temporary file that has
// no name and so never outlives the process. The zero value uses the system's
// temporary directory.
type Spool struct {
	dir  string
	file *os.File
}

// NewSpool returns a spool on the store's own disk.
func (s *Store) NewSpool() *Spool { return &Spool{dir: s.temporary} }

// Fill reads r to its end. The result is good until Close.
func (s *Spool) Fill(r io.Reader) (csar.RandomAccess, error) {
	file, err := os.CreateTemp(s.dir, "libretto-")
	if err != nil {
		return nil, err
	}
	s.file = file
	if err := os.Remove(file.Name()); err != nil {
		return nil, err
	}
	size, err := io.Copy(file, r)
	return io.NewSectionReader(file, 0, size), err
}

// Close frees the file, if Fill made one.
func (s *Spool) Close() error {
	if s.file == nil {
		return nil
	}
	return s.file.Close()
}
