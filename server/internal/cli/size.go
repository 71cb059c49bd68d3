package cli

import (
	"errors"

	"github.com/labstack/gommon/bytes"
)

// byteSize is a flag such as 500MB or 16GiB.
type byteSize int64

func (b *byteSize) Set(text string) error {
	size, err := bytes.Parse(text)
	if err != nil || size <= 0 {
		return errors.New("expected a size such as 500MB or 16GiB")
	}
	*b = byteSize(size)
	return nil
}

func (b *byteSize) String() string { return bytes.Format(int64(*b)) }

func (*byteSize) Type() string { return "size" }
