// Package archives_test gives the built program files as people save them, and measures it on large archives.
package archives_test

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"libretto/e2e/harness"
)

var size = flag.Int64("artifact", 1_300_000_000, "the size of the artifact, in `bytes`")

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sample returns one of three kinds of content, which each compress to about half but at very different costs.
func sample(b *testing.B, kind string) io.ReadSeeker {
	if kind == "program" { // the most like the image of a machine
		program, err := os.Open(harness.Binary(b))
		must(b, err)
		b.Cleanup(func() { must(b, program.Close()) })
		return program
	}
	data := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it never fails
	if kind == "digits" {
		return bytes.NewReader(hex.AppendEncode(nil, data))
	}
	for page := 0; page < len(data); page += 8 << 10 {
		clear(data[page:][:4<<10])
	}
	return bytes.NewReader(data)
}

// design writes a directory whose artifact repeats a sample, which is too long for gzip to notice that.
func design(b *testing.B, kind string, size int64) string {
	dir, content := b.TempDir(), sample(b, kind)
	must(b, os.WriteFile(filepath.Join(dir, "service.yaml"), []byte("tosca_definitions_version: tosca_2_0\n"), 0o644))
	file, err := os.Create(filepath.Join(dir, "image"))
	must(b, err)
	for size > 0 {
		n, copyErr := io.Copy(file, io.LimitReader(content, size))
		_, seekErr := content.Seek(0, io.SeekStart)
		must(b, errors.Join(copyErr, seekErr))
		size -= n
	}
	must(b, errors.Join(file.Sync(), file.Close()))
	return dir
}

// command measures a program. It reports the size of the file that this makes, if any.
func command(b *testing.B, name, makes string, args ...string) {
	b.Run(name, func(b *testing.B) {
		harness.Measure(b, args[0], args[1:]...)
		if made, err := os.Stat(makes); err == nil {
			b.ReportMetric(float64(made.Size())/1e6, "archive-MB")
		}
	})
}

// BenchmarkPack times puccini-csar beside Libretto, if that is on the PATH or $PUCCINI_CSAR names it.
func BenchmarkPack(b *testing.B) {
	libretto := harness.Binary(b)
	puccini, absent := exec.LookPath(cmp.Or(os.Getenv("PUCCINI_CSAR"), "puccini-csar"))
	for _, kind := range []string{"program", "digits", "sparse"} {
		b.Run(kind, func(b *testing.B) {
			dir, archive := design(b, kind, 500_000_000), filepath.Join(b.TempDir(), "a.tar.gz")
			command(b, "libretto", archive, libretto, "csar", "pack", dir, "-o", archive)
			if archive = filepath.Join(b.TempDir(), "a.tar.gz"); absent == nil {
				command(b, "puccini", archive, puccini, "create", archive, dir)
				command(b, "puccini-metadata", "", puccini, "meta", archive)
			}
		})
	}
	if absent != nil {
		fmt.Println("Nothing is compared:", absent)
	}
}

// BenchmarkLargeArchive takes one archive through its life. Each step needs the first.
func BenchmarkLargeArchive(b *testing.B) {
	libretto, archive := harness.Binary(b), filepath.Join(b.TempDir(), "a.tar.gz")
	command(b, "pack", archive, libretto, "csar", "pack", design(b, "program", *size), "-o", archive)
	command(b, "metadata", "", libretto, "csar", "cat", archive, "TOSCA.meta")
	command(b, "validate", "", libretto, "validate", archive)
	command(b, "verify", "", libretto, "csar", "verify", archive)

	b.Run("upload", func(b *testing.B) {
		server, client := signIn(b)
		for b.Loop() {
			upload(b, server, client, archive)
		}
		b.ReportMetric(float64(server.Finish())/1e6, "peak-MB")
	})
	b.Run("download", func(b *testing.B) {
		server, client := signIn(b)
		address := server.URL + "/api/v1/projects/" + upload(b, server, client, archive) + "/csar"
		packed, err := os.Stat(archive)
		must(b, err)
		for b.Loop() {
			response, err := client.Get(address)
			must(b, err)
			if n, err := io.Copy(io.Discard, response.Body); errors.Join(err, response.Body.Close()) != nil || n != packed.Size() {
				b.Fatalf("got %d of %d bytes: %v", n, packed.Size(), err)
			}
		}
		b.ReportMetric(float64(server.Finish())/1e6, "peak-MB")
	})
}

func signIn(b *testing.B) (*harness.Server, *http.Client) {
	server := harness.Serve(b)
	jar, err := cookiejar.New(nil)
	must(b, err)
	client := &http.Client{Jar: jar}
	response, err := client.Get(server.SignIn)
	must(b, err)
	must(b, response.Body.Close())
	return server, client
}

// upload imports an archive, and returns the project's id.
func upload(b *testing.B, server *harness.Server, client *http.Client, archive string) string {
	file, err := os.Open(archive)
	must(b, err)
	response, err := client.Post(server.URL+"/api/v1/projects/import", "application/octet-stream", file)
	must(b, err)
	defer response.Body.Close()
	var answer struct{ ID, Message string }
	if must(b, json.NewDecoder(response.Body).Decode(&answer)); answer.ID == "" {
		b.Fatal(answer.Message)
	}
	return answer.ID
}
