package csar

import (
	"archive/zip"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"
)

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

// otherMethods names those of APPNOTE §4.4.5 that tools offer. Windows Explorer chooses Deflate64 for large files.
var otherMethods = map[uint16]string{9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "Zstandard", 95: "xz", 98: "PPMd"}

func (s *scanner) addZipped(f *zip.File) error {
	const encrypted = 0x1
	if f.Flags&encrypted != 0 {
		return fmt.Errorf("%q is encrypted", f.Name)
	}
	name, err := zippedName(f)
	if err != nil {
		return err
	}
	content, err := f.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return fmt.Errorf(`%q is compressed with %s; make the archive with Deflate, with tar or with "libretto csar pack"`, name, cmp.Or(otherMethods[f.Method], "an unknown method"))
	}
	if err != nil {
		return fmt.Errorf("%q: %w", f.Name, err)
	}
	defer content.Close()

	// Some Windows tools write backslashes.
	e := entry{name: strings.ReplaceAll(name, `\`, "/"), size: int64(f.UncompressedSize64), mode: f.Mode(), content: content}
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

// zippedName returns an entry's name in UTF-8. Tools on Windows write it in a code page
// that the zip does not name, and the better ones add a Unicode Path field (APPNOTE §4.6.9).
func zippedName(f *zip.File) (string, error) {
	const unicodePath = 0x7075
	// The field starts with its version and the checksum of the name that it stands for.
	start := string(binary.LittleEndian.AppendUint32([]byte{1}, crc32.ChecksumIEEE([]byte(f.Name))))
	for extra := f.Extra; len(extra) >= 4; {
		end := min(len(extra), 4+int(binary.LittleEndian.Uint16(extra[2:])))
		if name, ok := strings.CutPrefix(string(extra[4:end]), start); ok && name != "" && binary.LittleEndian.Uint16(extra) == unicodePath {
			return name, nil
		}
		extra = extra[end:]
	}
	if !utf8.ValidString(f.Name) {
		return "", fmt.Errorf("the path %.200q is not UTF-8, and a zip does not say which code page it is in; make the archive with tar or \"libretto csar pack\"", f.Name)
	}
	return f.Name, nil
}
