package speed_test

import (
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

var opera = flag.String("opera", "", "time this `opera` beside Libretto")

// deployAnew times the first apply of a design, each time under another name.
func deployAnew(b *testing.B, file string) {
	data, turn := b.TempDir(), 0
	run(b, "--data", data, "apply", "warm", "--yes", "--allow", "exec", file) // compiles the plugin
	harness.MeasureEach(b, func() *exec.Cmd {
		turn++
		return exec.Command(harness.Binary(b), "--data", data, "apply", fmt.Sprint("d", turn), "--yes", "--allow", "exec", file)
	})
}

func run(b *testing.B, args ...string) string {
	out, err := exec.Command(harness.Binary(b), args...).CombinedOutput()
	if err != nil {
		b.Fatalf("%v: %.2000s", err, out)
	}
	return string(out)
}

// BenchmarkOperations deploys 1,000 nodes with three operations each, which a plugin carries out by writing a file.
func BenchmarkOperations(b *testing.B) {
	deployAnew(b, write(b, b.TempDir(), "service.yaml", `tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
service_template:
  node_templates:
    note:
      type: File
      count: 1000
      properties: { content: hello }
      interfaces:
        Standard:
          operations:
            configure: builtin:libretto/file.txt.tmpl
            start: builtin:libretto/file.txt.tmpl
`))
}

// BenchmarkAnsible deploys 50 nodes with one task each.
func BenchmarkAnsible(b *testing.B) {
	dir := b.TempDir()
	write(b, dir, "create.yaml", "- hosts: all\n  gather_facts: false\n  tasks:\n  - command: \"true\"\n")
	design := `tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Part:
    derived_from: tosca.nodes.Root
    interfaces: { Standard: { operations: { create: create.yaml } } }
topology_template:
  node_templates:
`
	for i := range 50 {
		design += fmt.Sprintf("    part_%d: { type: Part }\n", i)
	}
	file := write(b, dir, "service.yaml", design)
	b.Run("libretto", func(b *testing.B) { deployAnew(b, file) })
	if *opera != "" {
		b.Run("opera", func(b *testing.B) {
			harness.MeasureEach(b, func() *exec.Cmd {
				peer := exec.Command(*opera, "deploy", "-w", "10", "-p", b.TempDir(), "service.yaml")
				peer.Dir = dir
				return peer
			})
		})
	}
}

// BenchmarkPlan plans the change of one node among those deployed.
func BenchmarkPlan(b *testing.B) {
	for _, nodes := range []int{1000, 10000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			data, dir, design := b.TempDir(), b.TempDir(), harness.Cells("2.0", nodes, *seed)
			run(b, "--data", data, "apply", "cells", "--yes", write(b, dir, "service.yaml", design))
			changed := write(b, dir, "service.yaml", strings.Replace(design, "title: Program 509\n", "title: Changed\n", 1))
			if plan := run(b, "--data", data, "plan", "cells", changed); strings.Count(plan, "Changed") != 1 {
				b.Fatalf("this is not one change: %.2000s", plan)
			}
			b.Run("plan", func(b *testing.B) { harness.Measure(b, harness.Binary(b), "--data", data, "plan", "cells", changed) })
			b.Run("status", func(b *testing.B) { harness.Measure(b, harness.Binary(b), "--data", data, "status", "cells", "--json") })
		})
	}
}

// BenchmarkUpkeep times the commands that follow the first apply, on 1,000 nodes without operations.
func BenchmarkUpkeep(b *testing.B) {
	data, dir := b.TempDir(), b.TempDir()
	file := write(b, dir, "service.yaml", harness.Cells("2.0", 1000, *seed))
	apply := []string{"--data", data, "apply", "cells", "--yes", file}
	run(b, apply...)
	// measure times a command, after another that prepares for it.
	measure := func(name string, before []string, args func(fresh string) []string) {
		b.Run(name, func(b *testing.B) {
			harness.MeasureEach(b, func() *exec.Cmd {
				b.StopTimer()
				defer b.StartTimer()
				if before != nil {
					run(b, before...)
				}
				return exec.Command(harness.Binary(b), args(filepath.Join(b.TempDir(), "new"))...)
			})
		})
	}
	for _, name := range []string{"history", "drift"} {
		measure(name, nil, func(string) []string { return []string{"--data", data, name, "cells"} })
	}
	archive := filepath.Join(dir, "libretto.backup")
	run(b, "--data", data, "backup", "-o", archive)
	measure("backup", nil, func(fresh string) []string { return []string{"--data", data, "backup", "-o", fresh} })
	measure("restore", nil, func(fresh string) []string { return []string{"--data", fresh, "restore", archive} })
	measure("destroy", apply, func(string) []string { return []string{"--data", data, "destroy", "cells", "--yes"} })
}
