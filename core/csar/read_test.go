package csar_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"libretto/core/csar"
)

const (
	service = "tosca_definitions_version: tosca_2_0\nservice_template:\n  node_templates: {}\n"
	types   = "tosca_definitions_version: tosca_2_0\nnode_types: {}\n"
	meta    = "CSAR-Version: 2.0\nCreated-By: test\nEntry-Definitions: main/service.yaml\n"
)

// member is an entry of a test's archive. The content of a link is its target.
type member struct {
	name, content string
	kind          byte
}

func file(name, content string) member   { return member{name, content, tar.TypeReg} }
func symlink(name, target string) member { return member{name, target, tar.TypeSymlink} }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tarball(t testing.TB, members ...member) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, m := range members {
		if m.kind != tar.TypeReg {
			must(t, w.WriteHeader(&tar.Header{Name: m.name, Typeflag: m.kind, Linkname: m.content}))
			continue
		}
		must(t, w.WriteHeader(&tar.Header{Name: m.name, Size: int64(len(m.content)), Mode: 0o644}))
		_, err := io.WriteString(w, m.content)
		must(t, err)
	}
	must(t, w.Close())
	return out.Bytes()
}

func zipped(t testing.TB, members ...member) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, m := range members {
		header := &zip.FileHeader{Name: m.name, Method: zip.Deflate}
		if m.kind == tar.TypeSymlink {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		content, err := w.CreateHeader(header)
		must(t, err)
		_, err = io.WriteString(content, m.content)
		must(t, err)
	}
	must(t, w.Close())
	return out.Bytes()
}

func gzipped(t testing.TB, data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(data)
	must(t, errors.Join(err, w.Close()))
	return out.Bytes()
}

// inEveryFormat runs a test on the same members as each kind of archive.
func inEveryFormat(t *testing.T, members []member, test func(t *testing.T, data []byte)) {
	for name, data := range map[string][]byte{
		"tar": tarball(t, members...), "tar.gz": gzipped(t, tarball(t, members...)),
		"zip": zipped(t, members...), "zip.gz": gzipped(t, zipped(t, members...)),
	} {
		t.Run(name, func(t *testing.T) { test(t, data) })
	}
}

// readStream reads an archive as from a pipe.
func readStream(data []byte, opt csar.Options) (*csar.Archive, error) {
	opt.Spool = func(r io.Reader) (csar.RandomAccess, error) {
		whole, err := io.ReadAll(r)
		return bytes.NewReader(whole), err
	}
	return csar.Read(bytes.NewBuffer(data), opt)
}

func TestLayouts(t *testing.T) {
	for name, test := range map[string]struct {
		members []member
		entry   string
		paths   string
	}{
		"metadata at the root": {
			[]member{file("TOSCA.meta", meta), file("main/service.yaml", service)},
			"main/service.yaml", "TOSCA.meta main/service.yaml",
		},
		"metadata last, in its folder, with a BOM and CRLF": {
			[]member{file("./main/service.yaml", service), file("./TOSCA-Metadata/TOSCA.meta", "\ufeff"+strings.ReplaceAll(meta, "\n", "\r\n"))},
			"main/service.yaml", "TOSCA-Metadata/TOSCA.meta main/service.yaml",
		},
		"no metadata": {
			[]member{file("a.yml", service), file("more/b.yaml", service)}, "a.yml", "a.yml more/b.yaml",
		},
		"a service beside its types and inputs": {
			[]member{file("inputs.yaml", "port: 1"), file("service.yaml", service), file("types.yaml", types)},
			"service.yaml", "inputs.yaml service.yaml types.yaml",
		},
		"an enclosing folder from macOS": {
			[]member{{"shop/", "", tar.TypeDir}, file("shop/._a.yaml", "x"), file("shop/a.yaml", service), file("__MACOSX/shop/a", "x"), file(".DS_Store", "x")},
			"a.yaml", "a.yaml",
		},
		"links to a later file, to a link and to a folder": {
			[]member{symlink("a.yaml", "lib/link"), symlink("lib/link", "../real/b"), symlink("same", "lib"), file("real/b", service)},
			"a.yaml", "a.yaml lib/link real/b same/link",
		},
	} {
		t.Run(name, func(t *testing.T) {
			inEveryFormat(t, test.members, func(t *testing.T, data []byte) {
				archive, err := readStream(data, csar.Options{})
				must(t, err)
				got, err := archive.Describe()
				must(t, err)
				if paths := strings.Join(csar.Paths(archive.Files), " "); got.Entry != test.entry || paths != test.paths {
					t.Fatalf("got the entry %q among %s", got.Entry, paths)
				}
				if content, err := archive.Read(got.Entry); err != nil || string(content) != service {
					t.Errorf("the entry reads as %q, %v", content, err)
				}
			})
		})
	}
}

func TestRefusals(t *testing.T) {
	entry := file("service.yaml", service)
	for want, members := range map[string][]member{
		`"../outside" leaves`:       {entry, file("../outside", "x")},
		`"a/../../b" leaves`:        {entry, file("a/../../b", "x")},
		`"/etc/passwd" is absolute`: {entry, file("/etc/passwd", "x")},
		`"C:/x" is absolute`:        {entry, file("C:/x", "x")},
		"control character":         {entry, file("a\nb", "x")},
		`link "up" leaves`:          {entry, symlink("up", "..")},
		`link "d/root" leaves`:      {entry, symlink("d/root", "/etc")},
		"not in the archive":        {entry, symlink("a", "absent")},
		"circle":                    {entry, file("d/f", "x"), symlink("d/loop", "../d")},
		"occurs twice":              {entry, file("./service.yaml", "x")},
		"both a file and a folder":  {entry, file("a", "x"), file("a.b", "x"), file("a/b", "x")},
		"only one":                  {entry, file("TOSCA.meta", meta), file("TOSCA-Metadata/TOSCA.meta", meta)},
		"no such file":              {entry, file("TOSCA.meta", meta)},
		"Entry-Definitions: the":    {entry, file("TOSCA.meta", "Entry-Definitions: ../service.yaml")},
		`CSAR-Version "3.0"`:        {entry, file("TOSCA.meta", "CSAR-Version: 3.0")},
		"line 2 of TOSCA.meta":      {entry, file("TOSCA.meta", "CSAR-Version: 2.0\nnonsense")},
		"any of b.yaml, service":    {entry, file("b.yaml", service)},
		"no YAML file at the root":  {file("README", "x"), file("deep/service.yaml", service)},
	} {
		t.Run(want, func(t *testing.T) {
			inEveryFormat(t, members, func(t *testing.T, data []byte) {
				archive, err := readStream(data, csar.Options{})
				if err == nil {
					_, err = archive.Describe()
				}
				if err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("got %v", err)
				}
			})
		})
	}
}

func TestEntriesOfOneFormat(t *testing.T) {
	archive, err := readStream(tarball(t, file("d/a", "x"), member{"e/b", "./d/a", tar.TypeLink}), csar.Options{})
	must(t, err)
	if data, _ := archive.Read("e/b"); string(data) != "x" {
		t.Errorf("a hard link reads as %q", data)
	}
	archive, err = readStream(zipped(t, file("a", "x"), file(`d\b`, "y")), csar.Options{})
	if must(t, err); !archive.Exists("d/b") {
		t.Error("a zip's backslash is not read as a slash")
	}
	if _, err := readStream(tarball(t, member{"pipe", "", tar.TypeFifo}), csar.Options{}); err == nil {
		t.Error("a FIFO is accepted")
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	inEveryFormat(t, []member{file("a.yaml", service), file("b", strings.Repeat("b", 512)), file("c", "")}, func(t *testing.T, data []byte) {
		for n := range data {
			_, fromStream := readStream(data[:n], csar.Options{})
			_, fromMemory := csar.Read(bytes.NewReader(data[:n]), csar.Options{})
			if fromStream == nil || fromMemory == nil {
				t.Fatalf("the first %d of %d bytes give %v and %v", n, len(data), fromStream, fromMemory)
			}
		}
	})
}

func TestExpansionIsRefusedBeforeItHappens(t *testing.T) {
	inEveryFormat(t, []member{file("zeros", strings.Repeat("\x00", 1<<20))}, func(t *testing.T, data []byte) {
		_, err := readStream(data, csar.Options{MaxSize: 1 << 19, Visit: func(csar.File, io.Reader) error {
			return errors.New("the content was offered")
		}})
		if !errors.Is(err, csar.ErrTooLarge) {
			t.Errorf("got %v", err)
		}
	})
	linked := tarball(t, file("a", strings.Repeat("a", 600)), symlink("b", "a"))
	if _, err := readStream(linked, csar.Options{MaxSize: 1000}); !errors.Is(err, csar.ErrTooLarge) {
		t.Errorf("a link does not count as a copy: %v", err)
	}
}

func TestDefinitionsLeavesOutLargeArtifacts(t *testing.T) {
	large := strings.Repeat("#", 3<<20)
	got, files, err := csar.Definitions(gzipped(t, tarball(t,
		file("TOSCA.meta", meta+"Other-Definitions: other.yaml\n"), file("main/service.yaml", service),
		file("other.yaml", large), file("image", large), file("empty", ""))))
	must(t, err)
	if got.Entry != "main/service.yaml" || !slices.Equal(got.Others, []string{"other.yaml"}) {
		t.Errorf("got %+v", got)
	}
	if len(files) != 5 || files["image"] != nil || files["empty"] == nil || string(files["other.yaml"]) != large {
		t.Errorf("got the wrong contents for %v", slices.Sorted(maps.Keys(files)))
	}
}

func FuzzRead(f *testing.F) {
	members := []member{file("TOSCA.meta", meta), file("main/service.yaml", service), symlink("link", "main")}
	f.Add(tarball(f, members...))
	f.Add(gzipped(f, tarball(f, members...)))
	f.Add(zipped(f, members...))
	f.Fuzz(func(t *testing.T, data []byte) {
		archive, err := readStream(data, csar.Options{MaxSize: 1 << 20, Digests: true})
		if err != nil {
			return
		}
		_, _ = archive.Describe()
		for _, file := range archive.Files {
			must(t, csar.CheckPath(file.Path))
		}
	})
}
