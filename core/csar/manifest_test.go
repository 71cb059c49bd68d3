package csar_test

import (
	"bytes"
	"crypto/sha512"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"libretto/core/csar"
)

const signature = "-----BEGIN CMS-----\nAAAA\n-----END CMS-----\n"

func listed(name, content string) string {
	return fmt.Sprintf("source: %s\r\nHash: %X\r\nAlgorithm: SHA-512\r\n", name, sha512.Sum512([]byte(content)))
}

// readBack writes a package as a tarball, and reads it.
func readBack(t *testing.T, p csar.Package) csar.Package {
	var out bytes.Buffer
	must(t, p.Write(&out, csar.Tar))
	return packageOf(t, out.Bytes())
}

func packageOf(t *testing.T, data []byte) csar.Package {
	archive, err := readStream(data, csar.Options{Digests: true})
	must(t, err)
	meta, err := archive.Describe()
	must(t, err)
	return csar.Package{Meta: meta, Files: csar.WithoutMeta(archive.Files), Open: archive.Open}
}

const vendorMeta = "CSAR-Version: 1.1\r\nEntry-Definitions: d/a.yaml\r\nEntry-Manifest: m.mf\r\n"

var vendorManifest = "metadata:\n  name: A\n\nSource: m.mf\n" + listed("./d/a.yaml", service) + listed("TOSCA-Metadata/TOSCA.meta", vendorMeta) +
	listed("image", "one") + "Signature: image.cms\n" + listed("https://example.com/x", "x") +
	"\nnon_mano_artifact_sets:\n  events:\n    Source: events.yaml\n" + signature

func vendorPackage(t *testing.T, image string, more ...member) csar.Package {
	return packageOf(t, zipped(t, append(more, file("d/a.yaml", service), file("image", image),
		file("m.mf", vendorManifest), file("TOSCA-Metadata/TOSCA.meta", vendorMeta))...))
}

func TestATrueManifestIsKeptWithItsMetadata(t *testing.T) {
	p := readBack(t, vendorPackage(t, "one"))
	verified, err := p.Verify()
	manifest, _ := p.Read("m.mf")
	if err != nil || verified != 3 || string(manifest) != vendorManifest || string(p.Meta.Text) != vendorMeta {
		t.Errorf("got %d, %v, and:\n%s\n%s", verified, err, p.Meta.Text, manifest)
	}
}

func TestAnOutdatedManifestIsWrittenAnew(t *testing.T) {
	changed := vendorPackage(t, "two")
	if _, err := changed.Verify(); err == nil || err.Error() != "image differs from its SHA-512 digest in m.mf" {
		t.Errorf("got %v", err)
	}
	redirected := vendorPackage(t, "one")
	redirected.Meta.Entry = "image"
	for _, p := range []csar.Package{changed, redirected} {
		again := readBack(t, p)
		_, err := again.Verify()
		must(t, err)
		text, _ := again.Read("m.mf")
		for _, kept := range []string{"metadata:\n  name: A\n", "Signature: image.cms\n", "Source: https://example.com/x\n", "    Source: events.yaml\n"} {
			if !bytes.Contains(text, []byte(kept)) || bytes.Contains(text, []byte("CMS")) || again.Meta.Entry != p.Meta.Entry {
				t.Errorf("the manifest lacks %q, or is still signed:\n%s", kept, text)
			}
		}
	}
}

func TestWhatASignatureCovers(t *testing.T) {
	redirected := vendorPackage(t, "one")
	redirected.Meta.Others = []string{"image"}
	weak := "Source: a.yaml\nAlgorithm: MD5\nHash: d41d8cd98f00b204e9800998ecf8427e\n"
	for want, p := range map[string]csar.Package{
		"<nil>":                      vendorPackage(t, "one"),
		"image differs":              vendorPackage(t, "two"),
		"added is not covered":       vendorPackage(t, "one", file("added", "")),
		"not those that were signed": redirected,
		"a.yaml is not covered":      packageOf(t, tarball(t, file("a.yaml", ""), file("a.mf", weak))),
		"TOSCA.meta is not covered":  packageOf(t, tarball(t, file("a.yaml", ""), file("a.mf", listed("a.yaml", "")), file("TOSCA.meta", ""))),
	} {
		manifest, err := p.Manifest()
		if must(t, err); !strings.Contains(fmt.Sprint(p.CheckCovered(manifest)), want) {
			t.Errorf("got %v, not %q", p.CheckCovered(manifest), want)
		}
	}
	if _, err := csar.ParseManifest("m.mf", []byte(vendorManifest+listed("added", ""))); err == nil {
		t.Error("lines after the signature are accepted")
	}
}

func TestOtherDigestsInTheMetadata(t *testing.T) {
	meta := "Entry-Definitions: a.yaml\n\nName: a.yaml\nAlgorithm: SHA-1\nHash: 00\n"
	p := packageOf(t, tarball(t, file("a.yaml", ""), file("TOSCA.meta", meta)))
	if _, err := p.Verify(); err == nil {
		t.Error("a wrong SHA-1 digest passes")
	}
	if verified, err := readBack(t, p).Verify(); err != nil || verified != 1 {
		t.Errorf("packed again, it gives %d, %v", verified, err)
	}
}

func TestAWrappedArchiveReadsAsItsContent(t *testing.T) {
	inner := zipped(t, file("a.yaml", service))
	var got []string
	archive, err := readStream(zipped(t, file("a.cert", "c"), file("a.csar", string(inner)), file("a.cms", "s")), csar.Options{
		Envelope: func(e csar.Envelope) error {
			content, err := io.ReadAll(io.NewSectionReader(e.Content, 0, e.Content.Size()))
			got = []string{string(content), string(e.Signature), string(e.Certificate)}
			return err
		},
	})
	if must(t, err); !slices.Equal(got, []string{string(inner), "s", "c"}) || !slices.Equal(csar.Paths(archive.Files), []string{"a.yaml"}) {
		t.Errorf("got %q and %v", got, archive.Files)
	}
}

// FuzzManifest holds that an archive verifies whatever its manifest was.
func FuzzManifest(f *testing.F) {
	f.Add(vendorManifest)
	f.Add("Source: absent\nAlgorithm: none\nHash: 0\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := csar.ParseManifest("a.mf", []byte(text)); err != nil {
			return
		}
		_, err := readBack(t, newPackage("a.yaml", map[string]string{"a.yaml": service, "a.mf": text, "'odd'": ""})).Verify()
		must(t, err)
	})
}
