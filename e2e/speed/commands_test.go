// Package speed_test holds the benchmarks of the built program. docs/performance.md has their figures.
package speed_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

var (
	seed    = flag.Uint64("seed", 1, "the seed of the generated designs")
	designs = flag.String("designs", "", "time the TOSCA files that match this `pattern` too")
	puccini = flag.String("puccini", "", "time this `puccini-tosca` beside Libretto")
)

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func write(b *testing.B, dir, name, text string) string {
	path := filepath.Join(dir, name)
	must(b, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// command times libretto with the words of a line, in which FILE stands for a path.
func command(b *testing.B, line, file string) {
	args := strings.Fields(line)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "FILE", file)
	}
	harness.Measure(b, harness.Binary(b), args...)
}

// BenchmarkCheck times the whole process of validate and resolve.
func BenchmarkCheck(b *testing.B) {
	files, err := filepath.Glob(*designs)
	must(b, err)
	for _, dialect := range []string{"1.3", "2.0"} {
		for _, nodes := range []int{10, 1000, 10000} {
			files = append(files, write(b, b.TempDir(), fmt.Sprintf("cells-%s-%d.yaml", dialect, nodes), harness.Cells(dialect, nodes, *seed)))
		}
	}
	for _, file := range files {
		b.Run(strings.TrimSuffix(filepath.Base(file), ".yaml"), func(b *testing.B) {
			b.Run("validate", func(b *testing.B) { command(b, "validate FILE", file) })
			b.Run("resolve", func(b *testing.B) { command(b, "resolve --json FILE", file) })
			if *puccini == "" {
				return
			}
			b.Run("puccini-parse", func(b *testing.B) { harness.Measure(b, *puccini, "parse", "--dump", "0", file) })
			if info, err := os.Stat(file); err == nil && info.Size() < 1<<20 { // it takes minutes at half of that
				b.Run("puccini-validate", func(b *testing.B) { harness.Measure(b, *puccini, "validate", file) })
			}
		})
	}
}

// BenchmarkProfile checks the community's Kubernetes profile, from a copy of its repository under $LIBRETTO_CORPUS.
func BenchmarkProfile(b *testing.B) {
	corpus := os.Getenv("LIBRETTO_CORPUS")
	if corpus == "" {
		b.Skip("LIBRETTO_CORPUS is not set")
	}
	profiles := filepath.Join(corpus, "real/oasis-open+tosca-community-contributions/profiles")
	entry := filepath.Join(profiles, "io/kubernetes/1.35/profile.yaml")
	_, err := os.Stat(entry)
	must(b, err)
	// As it is published, it names one type that nothing defines, so status 1 is right too.
	harness.Measure(b, "sh", "-c", `"$0" "$@"; [ $? -le 1 ]`, harness.Binary(b), "validate", entry, "--profiles", profiles)
}

func BenchmarkExplore(b *testing.B) {
	for _, nodes := range []int{10, 1000} {
		file := write(b, b.TempDir(), "cells.yaml", harness.Cells("2.0", nodes, *seed))
		b.Run(fmt.Sprint(nodes), func(b *testing.B) { command(b, "explore FILE", file) })
	}
}

// BenchmarkCount resolves 50,000 programs, each of which takes a machine for itself.
func BenchmarkCount(b *testing.B) {
	command(b, "resolve --json FILE", write(b, b.TempDir(), "count.yaml", harness.Cells("2.0", 0, 0)+`
    machine:
      type: Machine
      count: 50000
      properties: { title: { $concat: [ "Machine ", $node_index ] }, stage: { $get_input: stage } }
      capabilities: { room: { properties: { zone: north, cores: 4 } } }
    program:
      type: Program
      count: 50000
      properties: { title: Program, stage: { $get_input: stage } }
      requirements: [ machine: { allocation: { cores: 3 } } ]
`))
}
