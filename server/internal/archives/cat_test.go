package archives_test

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"libretto/server/internal/archives"
)

// large is more than a reader holds in memory.
var large = strings.Repeat("x", 3<<20)

// tarball takes pairs of a name and a content. A content of "->TARGET" makes a link.
func tarball(t *testing.T, pairs ...string) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for ; len(pairs) > 0; pairs = pairs[2:] {
		header, content := &tar.Header{Name: pairs[0], Size: int64(len(pairs[1]))}, pairs[1]
		if target, isLink := strings.CutPrefix(content, "->"); isLink {
			header, content = &tar.Header{Name: pairs[0], Typeflag: tar.TypeSymlink, Linkname: target}, ""
		}
		err := w.WriteHeader(header)
		if _, writeErr := io.WriteString(w, content); errors.Join(err, writeErr) != nil {
			t.Fatal(err, writeErr)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// Each case has no temporary directory, so none makes a copy.
func TestCat(t *testing.T) {
	nested := tarball(t, "shop/a", "outer", "shop/b", large, "shop/shop/a", "inner", "shop/latest", "->b")
	flat := tarball(t, "files/a", large, "service.yaml", "", "old/image", "old", "image", "new", "rest", large)
	cut := flat[:len(flat)-2<<20] // so reading on is an error
	for _, c := range []struct {
		name, path, want string
		archive          []byte
		isPipe           bool
	}{
		{name: "in an enclosing folder", archive: nested, path: "a", want: "outer"},
		{name: "large, in an enclosing folder", archive: nested, path: "b", want: large},
		{name: "in a folder named as the enclosing one", archive: nested, path: "shop/a", want: "inner"},
		{name: "by the name of its entry", archive: nested, path: "shop/b", want: large},
		{name: "a link to a large file", archive: nested, path: "latest", want: large},
		{name: "in the first folder", archive: cut, path: "files/a", want: large},
		{name: "in the first folder of a pipe", archive: cut, path: "files/a", want: large, isPipe: true},
		{name: "after a namesake in a pipe", archive: cut, path: "image", want: "new", isPipe: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			name := filepath.Join(t.TempDir(), "a.tar")
			t.Setenv("TMPDIR", name+".absent")
			if c.isPipe {
				name = archives.Stdin
			} else if err := os.WriteFile(name, c.archive, 0o600); err != nil {
				t.Fatal(err)
			}
			in, err := archives.Open(t.Context(), name, archives.Options{Stdin: bytes.NewBuffer(c.archive)})
			if err != nil {
				t.Fatal(err)
			}
			defer in.Close()
			var got strings.Builder
			if err := in.Cat(t.Context(), &got, c.path); err != nil || got.String() != c.want {
				t.Errorf("got %.20q, %v", got.String(), err)
			}
		})
	}
}
