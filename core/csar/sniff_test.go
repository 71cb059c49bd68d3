package csar_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"libretto/core/csar"
)

func TestOtherFormatsAreNamed(t *testing.T) {
	for want, data := range map[string][]byte{
		"xz": []byte("\xfd7zXZ\x00\x00\x04"), "bzip2": []byte("BZh91AY&SY\x00"), "twice": gzipped(t, gzipped(t, tarball(t, file("a", "")))),
	} {
		_, err := readStream(data, csar.Options{})
		if !csar.IsArchive(data) || !errors.Is(err, csar.ErrNotArchive) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestIncrementalTarball(t *testing.T) {
	archive, err := readStream(tarball(t, member{name: "shop/", kind: 'D'}, file("shop/a", "")), csar.Options{})
	must(t, err)
	if got := csar.Paths(archive.Files); !slices.Equal(got, []string{"a"}) {
		t.Errorf("got %q", got)
	}
}

func TestZipNameInACodePage(t *testing.T) {
	const stored = "cr\x82er.sh"
	read := func(standsFor, name string) (*csar.Archive, error) {
		extra := binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, byte(5 + len(name)), 0, 1}, crc32.ChecksumIEEE([]byte(standsFor)))
		var out bytes.Buffer
		w := zip.NewWriter(&out)
		_, err := w.CreateHeader(&zip.FileHeader{Name: stored, Extra: append(extra, name...)})
		must(t, errors.Join(err, w.Close()))
		return readStream(out.Bytes(), csar.Options{})
	}
	if archive, err := read(stored, "créer.sh"); err != nil || !archive.Exists("créer.sh") {
		t.Errorf("got %+v, %v", archive, err)
	}
	if _, err := read("renamed", "créer.sh"); err == nil || !strings.Contains(err.Error(), "code page") {
		t.Errorf("a field for another name gives %v", err)
	}
	if _, err := read(stored, "../a"); err == nil || !strings.Contains(err.Error(), "leaves its root") {
		t.Errorf("a field that leaves the archive gives %v", err)
	}
}
