// Package archives_test measures the built program on an archive with one large artifact.
package archives_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"libretto/e2e/harness"
)

var size = flag.Int64("artifact", 1_300_000_000, "the size of the artifact, in `bytes`")

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// design writes a directory whose artifact compresses to half.
func design(b *testing.B) string {
	dir := b.TempDir()
	must(b, os.WriteFile(filepath.Join(dir, "service.yaml"), []byte("tosca_definitions_version: tosca_2_0\n"), 0o644))
	file, err := os.Create(filepath.Join(dir, "image"))
	must(b, err)
	out, random, block := bufio.NewWriterSize(file, 1<<20), rand.NewChaCha8([32]byte{}), make([]byte, 8<<10)
	for left := *size; left > 0; left -= int64(len(block)) {
		_, _ = random.Read(block[:len(block)/2])               // it never fails
		_, _ = out.Write(block[:min(left, int64(len(block)))]) // Flush tells
	}
	must(b, errors.Join(out.Flush(), file.Sync(), file.Close()))
	return dir
}

// command measures a program, and returns the time of one run.
func command(b *testing.B, name string, args ...string) (each time.Duration) {
	b.Run(name, func(b *testing.B) {
		var peak int64
		var cpu time.Duration
		for b.Loop() {
			process := exec.CommandContext(b.Context(), args[0], args[1:]...)
			if out, err := process.CombinedOutput(); err != nil {
				b.Fatalf("%v: %s", err, out)
			}
			peak = max(peak, harness.PeakMemory(process.ProcessState))
			cpu += process.ProcessState.UserTime() + process.ProcessState.SystemTime()
		}
		each = b.Elapsed() / time.Duration(b.N)
		b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
		b.ReportMetric(float64(peak)/1e6, "peak-MB")
	})
	return each
}

// BenchmarkLargeArchive also times puccini-csar, if that is on the PATH or $PUCCINI_CSAR names it.
func BenchmarkLargeArchive(b *testing.B) {
	libretto, dir, out := harness.Binary(b), design(b), b.TempDir()
	archive := filepath.Join(out, "libretto.tar.gz")
	// The first run makes the archive even if only later benchmarks are chosen.
	must(b, exec.CommandContext(b.Context(), libretto, "csar", "pack", dir, "-o", archive).Run())

	ours := command(b, "pack", libretto, "csar", "pack", dir, "-o", filepath.Join(out, "again.tar.gz"))
	command(b, "metadata", libretto, "csar", "cat", archive, "TOSCA.meta")
	if puccini, err := exec.LookPath(cmp.Or(os.Getenv("PUCCINI_CSAR"), "puccini-csar")); err != nil {
		b.Logf("nothing is compared: %v", err)
	} else if theirs := command(b, "puccini-pack", puccini, "create", filepath.Join(out, "puccini.tar.gz"), dir); theirs > 0 {
		b.Logf("packing takes %.2f of the time of puccini-csar", ours.Seconds()/theirs.Seconds())
		command(b, "puccini-metadata", puccini, "meta", filepath.Join(out, "puccini.tar.gz"))
	}
	command(b, "validate", libretto, "validate", archive)
	command(b, "verify", libretto, "csar", "verify", archive)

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
