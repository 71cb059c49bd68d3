package csar

import (
	"bytes"
	"errors"
	"fmt"
)

// HeadSize is how much of the start of a file IsArchive needs.
const HeadSize = 512

// ErrNotArchive is wrapped by the error for content that is neither a tarball nor a zip.
var ErrNotArchive = errors.New("not a CSAR: expected a tar, a gzipped tar or a zip archive")

// otherFormats are known by how they start only so that a refusal can name them.
var otherFormats = [...]struct{ magic, name string }{
	{"\xfd7zXZ\x00", "compressed with xz"},
	{"\x28\xb5\x2f\xfd", "compressed with Zstandard"},
	{"7z\xbc\xaf\x27\x1c", "a 7z archive"},
	{"Rar!\x1a\x07", "a RAR archive"},
	{"PK\x07\x08", "a part of a split zip"},
}

// IsArchive reports whether content that starts with head is for Read, and no TOSCA file.
func IsArchive(head []byte) bool {
	return isGzip(head) || isZip(head) || isTar(head) || otherFormat(head) != ""
}

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b")) }

func isZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}

func isTar(head []byte) bool {
	magic := head[min(257, len(head)):]
	return bytes.HasPrefix(magic, []byte("ustar\x00")) || bytes.HasPrefix(magic, []byte("ustar  \x00"))
}

func otherFormat(head []byte) string {
	if len(head) > 4 && bytes.HasPrefix(head, []byte("BZh")) && bytes.HasPrefix(head[4:], []byte("1AY&SY")) { // between them is the level
		return "compressed with bzip2"
	}
	for _, format := range otherFormats {
		if bytes.HasPrefix(head, []byte(format.magic)) {
			return format.name
		}
	}
	return ""
}

func errUnreadable(head []byte) error {
	if isGzip(head) {
		return fmt.Errorf("%w, but this is gzipped twice", ErrNotArchive)
	}
	if name := otherFormat(head); name != "" {
		return fmt.Errorf("%w, but this is %s", ErrNotArchive, name)
	}
	return ErrNotArchive
}
