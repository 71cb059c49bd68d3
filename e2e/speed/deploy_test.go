package speed_test

import (
	"flag"
	"fmt"
	"os/exec"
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

func run(b *testing.B, args ...string) {
	if out, err := exec.Command(harness.Binary(b), args...).CombinedOutput(); err != nil {
		b.Fatalf("%v: %.2000s", err, out)
	}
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
			b.Run("plan", func(b *testing.B) { harness.Measure(b, harness.Binary(b), "--data", data, "plan", "cells", changed) })
			b.Run("status", func(b *testing.B) { harness.Measure(b, harness.Binary(b), "--data", data, "status", "cells", "--json") })
		})
	}
}
