package csar_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"libretto/core/csar"
)

func newPackage(entry string, contents map[string]string) csar.Package {
	p := csar.Package{Meta: csar.Meta{Entry: entry}, Open: func(f csar.File) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(contents[f.Path])), nil
	}}
	for name, content := range contents {
		p.Files = append(p.Files, csar.File{
			Path: name, Size: int64(len(content)), Executable: len(content)%2 == 1, Digest: fmt.Sprintf("%x", sha256.Sum256([]byte(content))),
		})
	}
	csar.Sort(p.Files)
	return p
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	part := rapid.OneOf(rapid.StringMatching(`[a-zé #:"'.\-\x{a0}]{1,6}`), rapid.StringMatching(`[a-z]{120}`))
	path := rapid.Map(rapid.SliceOfN(part, 1, 3), func(parts []string) string { return strings.Join(parts, "/") })
	rapid.Check(t, func(t *rapid.T) {
		p := newPackage("", rapid.MapOfN(path, rapid.String(), 1, 6).Draw(t, "contents"))
		if csar.CheckFiles(p.Files) != nil {
			t.Skip("no archive can hold these paths")
		}
		p.Meta = csar.Meta{Entry: p.Files[0].Path, Others: csar.Paths(p.Files[1:])}
		sealed, err := p.Seal(csar.SealOptions{Legacy: rapid.Bool().Draw(t, "legacy")})
		if err != nil {
			t.Fatal(err)
		}
		format := rapid.SampledFrom([]csar.Format{csar.Tar, csar.TarGzip, csar.Zip}).Draw(t, "format")

		var first, second bytes.Buffer
		if err := errors.Join(sealed.Write(&first, format), sealed.Write(&second, format)); err != nil || !bytes.Equal(first.Bytes(), second.Bytes()) {
			t.Fatalf("two writes differ or fail: %v", err)
		}
		if size, err := sealed.Size(format); err != nil || size != int64(first.Len()) {
			t.Fatalf("the size is given as %d, %v, but is %d", size, err, first.Len())
		}
		archive, err := readStream(first.Bytes(), csar.Options{Digests: true})
		if err != nil {
			t.Fatal(err)
		}
		got, err := archive.Describe()
		if err = errors.Join(err, got.Verify(archive.Files)); err != nil {
			t.Fatal(err)
		}
		files := slices.DeleteFunc(archive.Files, func(f csar.File) bool { return csar.IsMeta(f.Path) })
		if !slices.Equal(files, p.Files) || got.Entry != p.Meta.Entry || !slices.Equal(got.Others, p.Meta.Others) || len(got.Digests) != len(files) {
			t.Fatalf("read %+v with %+v", files, got)
		}
	})
}

func TestTarOrderAndFormat(t *testing.T) {
	var out bytes.Buffer
	must(t, newPackage("z.yaml", map[string]string{"a.bin": "", "données": "", "types/b.yml": "", "z.yaml": ""}).Write(&out, csar.Tar))
	var got []string
	for r := tar.NewReader(&out); ; {
		h, err := r.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		must(t, err)
		got = append(got, h.Name+" "+h.Format.String())
	}
	if want := []string{"TOSCA.meta USTAR", "z.yaml USTAR", "types/b.yml USTAR", "a.bin USTAR", "données PAX"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestGzipOfManyBlocks(t *testing.T) {
	random := make([]byte, 11<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(random)
	var disk, records []byte
	for i := range 300 {
		disk = slices.Concat(disk, random[i<<14:][:4096+i%3*512], make([]byte, 2048+i%7*512), []byte(strings.Repeat("text", i%2*128)))
		records = slices.Concat(records, random[i<<6:][:64], make([]byte, 448))
	}
	for image, ratio := range map[string]float64{
		string(random): 1.01, hex.EncodeToString(random[:5<<20]): 0.55, string(disk): 0.56, string(records): 0.15,
		strings.Repeat(string(random[:5000]), 400): 0.05,
		strings.Repeat("a", 8<<20-2560):            0.02, // its tarball has a whole number of blocks
	} {
		p := newPackage("image", map[string]string{"image": image})
		var plain, packed bytes.Buffer
		must(t, errors.Join(p.Write(&plain, csar.Tar), p.Write(&packed, csar.TarGzip)))
		if got := float64(packed.Len()) / float64(plain.Len()); got > ratio {
			t.Errorf("%d bytes compress to %.2f", plain.Len(), got)
		}
		r, err := gzip.NewReader(&packed)
		must(t, err)
		r.Multistream(false) // some readers take only the first member
		if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, plain.Bytes()) || packed.Len() > 0 {
			t.Errorf("%d bytes come back as %d: %v", plain.Len(), len(got), err)
		}
	}
}

func TestAnyMixOfContentIsReadBack(t *testing.T) {
	random := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(random)
	kinds := [][]byte{random, make([]byte, len(random)), hex.AppendEncode(nil, random)}
	length := rapid.OneOf(rapid.IntRange(0, 200_000), rapid.Map(rapid.IntRange(0, 300), func(n int) int { return n * 512 }))
	rapid.Check(t, func(t *rapid.T) {
		var image []byte
		for i, n := range rapid.SliceOfN(length, 0, 12).Draw(t, "lengths") {
			image = append(image, kinds[rapid.IntRange(0, 2).Draw(t, "kind")][i<<16:][:n]...)
		}
		p := newPackage("image", map[string]string{"image": string(image)})
		var packed bytes.Buffer
		if err := p.Write(&packed, rapid.SampledFrom([]csar.Format{csar.TarGzip, csar.Zip}).Draw(t, "format")); err != nil {
			t.Fatal(err)
		}
		archive, err := readStream(packed.Bytes(), csar.Options{Digests: true})
		if err != nil || !slices.Equal(csar.WithoutMeta(archive.Files), p.Files) {
			t.Fatalf("read %+v: %v", archive, err)
		}
	})
}

// hollow reads as any number of bytes at no cost.
type hollow struct{}

func (hollow) Read(p []byte) (int, error) { return len(p), nil }

// head keeps the start of what is written to it.
type head struct{ bytes.Buffer }

func (h *head) Write(p []byte) (int, error) {
	if h.Len() < 8<<10 {
		h.Buffer.Write(p)
	}
	return len(p), nil
}

func TestFileLargerThanUStarAllows(t *testing.T) {
	const size = 9 << 30
	p := csar.Package{
		Meta: csar.Meta{Entry: "image"}, Files: []csar.File{{Path: "image", Size: size}},
		Open: func(csar.File) (io.ReadCloser, error) { return io.NopCloser(io.LimitReader(hollow{}, size)), nil },
	}
	var out head
	must(t, p.Write(&out, csar.Tar))
	var last csar.File
	_, _ = csar.Read(&out.Buffer, csar.Options{Visit: func(f csar.File, _ io.Reader) error { last = f; return nil }})
	if last.Size != size {
		t.Errorf("got %+v", last)
	}
}

func TestWriteRefusals(t *testing.T) {
	for _, name := range []string{"../x", "TOSCA.meta", "TOSCA.meta/x", "TOSCA-Metadata", "a/.DS_Store", "a.yaml/x"} {
		if newPackage("a.yaml", map[string]string{"a.yaml": "", name: ""}).Write(io.Discard, csar.Tar) == nil {
			t.Errorf("%s is written", name)
		}
	}
	for _, change := range []int64{-1, 1} {
		p := newPackage("a.yaml", map[string]string{"a.yaml": service})
		if p.Files[0].Size += change; p.Write(io.Discard, csar.Zip) == nil {
			t.Errorf("a file whose size is out by %d is written", change)
		}
	}
}

func BenchmarkTarGzip(b *testing.B) {
	image := make([]byte, 64<<20) // compresses to half
	for i, random := 0, rand.NewChaCha8([32]byte{}); i < len(image); i += 8 << 10 {
		_, _ = random.Read(image[i : i+4<<10])
	}
	p := newPackage("service.yaml", map[string]string{"service.yaml": service, "image": string(image)})
	var out bytes.Buffer
	must(b, p.Write(&out, csar.TarGzip))
	b.Run("write", func(b *testing.B) {
		b.SetBytes(int64(len(image)))
		for b.Loop() {
			must(b, p.Write(io.Discard, csar.TarGzip))
		}
	})
	b.Run("verify", func(b *testing.B) {
		b.SetBytes(int64(len(image)))
		for b.Loop() {
			_, err := csar.Read(bytes.NewReader(out.Bytes()), csar.Options{Digests: true})
			must(b, err)
		}
	})
}
