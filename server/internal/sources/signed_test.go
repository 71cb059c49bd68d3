package sources_test

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"libretto/core/csar"
	"libretto/server/internal/archives"
	"libretto/server/internal/blob"
	"libretto/server/internal/fetch"
	"libretto/server/internal/signing"
	"libretto/server/internal/sources"
)

// signed returns a signed archive of files, unpacked, and the certificate that vouches for it.
func signed(t *testing.T, files map[string]string) (string, signing.Trusted) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: "Shop"}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	must(t, err)
	der, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	key, err := signing.ParseKey(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))
	must(t, err)
	trusted, err := signing.ParseTrusted(certificate)
	must(t, err)

	var out bytes.Buffer
	_, err = archives.Dir{FS: os.DirFS(writeFiles(t, files))}.Pack(t.Context(), archives.PackOptions{
		SealOptions: csar.SealOptions{Sign: key.Sign}, Format: csar.Tar, Output: "-", Stdout: &out,
	})
	must(t, err)
	in, err := archives.Open(t.Context(), "-", archives.Options{Stdin: &out})
	must(t, err)
	dir := t.TempDir()
	must(t, in.Unpack(t.Context(), dir))
	return dir, trusted
}

func TestASignatureMustCoverEveryImport(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, version) }))
	defer server.Close()
	library := pack(t, writeFiles(t, map[string]string{"types.yaml": version, "run.sh": "echo"}), csar.Zip).String()
	profiles := writeFiles(t, map[string]string{"p.yaml": version + "profile: p\n"})
	for imported, isCovered := range map[string]bool{
		"lib/own.yaml": true, "library.zip": true, server.URL + "/a.yaml#sha256=" + blob.Digest([]byte(version)): true,
		server.URL + "/a.yaml": false, "profile: p": false,
	} {
		dir, trusted := signed(t, map[string]string{
			"service.yaml": version + "imports:\n- " + imported + "\n", "lib/own.yaml": version, "library.zip": library, "README": "",
		})
		src := open(t, dir, sources.Options{Fetcher: &fetch.Fetcher{Allow: fetch.AnyHost}, Profiles: []string{profiles}})
		src.Load()
		var artifacts []string
		if imported == "library.zip" {
			artifacts = []string{"library.zip!/run.sh"}
		}
		kept := keep(t, src, artifacts...)
		kept.Load()
		for _, s := range []*sources.Source{src, kept} {
			if signer, err := s.Signer(trusted); isCovered && signer != "CN=Shop" || !isCovered && !strings.Contains(fmt.Sprint(err), "not covered") {
				t.Errorf("with %s, got %q and %v", imported, signer, err)
			}
		}

		must(t, os.WriteFile(filepath.Join(dir, "README"), []byte("changed"), 0o644))
		if _, err := src.Signer(trusted); !strings.Contains(fmt.Sprint(err), "README differs") {
			t.Errorf("a changed file gives %v", err)
		}
	}
}

func TestArtifactsOfAnImportedArchive(t *testing.T) {
	large := strings.Repeat("large", 1<<20)
	library := pack(t, writeFiles(t, map[string]string{"types.yaml": version, "bin/run.sh": "echo", "image": large}), csar.TarGzip).String()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, library) }))
	defer server.Close()
	pin := "#sha256=" + blob.Digest([]byte(library))
	for _, imported := range []string{"lib.tgz", "lib.tgz" + pin, server.URL + "/lib.tgz" + pin} {
		dir := writeFiles(t, map[string]string{"service.yaml": version + "imports: ['" + imported + "']\n", "lib.tgz": library, "lib.tgz!/bin/run.sh": "a stand-in"})
		src := open(t, dir, sources.Options{Fetcher: &fetch.Fetcher{Allow: fetch.AnyHost}})
		src.Load()
		for _, s := range []*sources.Source{src, keep(t, src, imported+"!/bin")} {
			if artifact(t, s, imported+"!/bin/run.sh") != "echo" || artifact(t, s, imported+"!/image") != large {
				t.Errorf("the artifacts of %s are not its own", imported)
			}
		}
	}
}

func TestTheOriginOfARedirectedImportLasts(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/latest.yaml", http.RedirectHandler("/v2/a.yaml?token=secret", http.StatusFound))
	mux.HandleFunc("/v2/a.yaml", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, version) })
	server := httptest.NewServer(mux)
	defer server.Close()
	latest, cache := server.URL+"/latest.yaml", t.TempDir()
	dir := writeFiles(t, map[string]string{"service.yaml": version + "imports: ['" + latest + "']\n"})
	for i, name := range []string{latest, dir, dir} {
		src := open(t, name, sources.Options{Fetcher: &fetch.Fetcher{Allow: fetch.AnyHost, Cache: cache, Offline: i == 2}})
		src.Load()
		if got, kept := src.Origin(latest), keep(t, src).Origin(latest); got != server.URL+"/v2/a.yaml" || kept != got {
			t.Errorf("case %d gives %s, and its copy %s", i, got, kept)
		}
		if shown := src.Display("https://reader:secret@example.com/a.yaml"); strings.Contains(shown, "secret") {
			t.Errorf("a password shows in %s", shown)
		}
	}
}
