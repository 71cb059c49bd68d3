package secrets

import (
	"errors"
	"io"
	"sync"

	"filippo.io/age"
)

// Encrypt gives a stream of any size in the age format, whose key is sealed in its header.
func (b *Box) Encrypt(plain io.Reader) (io.Reader, error) {
	return age.EncryptReader(plain, wrapper{b})
}

// EncryptTo is Encrypt for a stream that is written. It is whole only once it is closed.
func (b *Box) EncryptTo(encrypted io.Writer) (io.WriteCloser, error) {
	return age.Encrypt(encrypted, wrapper{b})
}

// Decrypt reads what Encrypt gave, from start to end.
func (b *Box) Decrypt(encrypted io.Reader) (io.Reader, error) {
	return age.Decrypt(encrypted, wrapper{b})
}

// DecryptAt gives random access to what Encrypt gave.
func (b *Box) DecryptAt(encrypted io.ReadSeeker) (*io.SectionReader, error) {
	size, err := encrypted.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	plain, size, err := age.DecryptReaderAt(&seeking{stream: encrypted}, size, wrapper{b})
	return io.NewSectionReader(plain, 0, size), err
}

// A wrapper is a box as age's recipient and identity.
type wrapper struct{ box *Box }

func (w wrapper) Wrap(fileKey []byte) ([]*age.Stanza, error) {
	return []*age.Stanza{{Type: "libretto", Body: w.box.SealBytes(fileKey)}}, nil
}

func (w wrapper) Unwrap(stanzas []*age.Stanza) ([]byte, error) {
	if len(stanzas) != 1 {
		return nil, errDamaged
	}
	return w.box.UnsealBytes(stanzas[0].Body)
}

// seeking makes an io.ReaderAt of a stream that can seek.
type seeking struct {
	mu     sync.Mutex
	stream io.ReadSeeker
}

func (s *seeking) ReadAt(p []byte, offset int64) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := s.stream.Seek(offset, io.SeekStart); err != nil {
		return 0, err
	}
	n, err := io.ReadFull(s.stream, p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}
