package speed_test

import (
	"fmt"
	"strings"
	"testing"

	"libretto/core/export/formats"
	"libretto/e2e/harness"
)

// Each of these has HALF nodes of two templates, of which the second reads the first.
const (
	programs = `tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
service_template:
  inputs: { greeting: { type: string, default: Hello } }
  node_templates:
    key: { type: Password, count: HALF }
    program:
      type: Process
      count: HALF
      metadata: { image: "python:3-slim" }
      properties:
        command: [ python3, -m, http.server ]
        port: { $sum: [ 10000, $node_index ] }
        settings: { greeting: { $get_input: greeting }, key: { $get_attribute: [ key, $node_index, value ] } }
      requirements: [ depends_on: [ key, $node_index ] ]
`
	servers = `tosca_definitions_version: tosca_2_0
imports: [ profile: "org.oasis-open.simple:2.0" ]
service_template:
  inputs: { greeting: { type: string, default: Hello } }
  node_templates:
    machine: { type: Compute, count: HALF, capabilities: { host: { properties: { num_cpus: 2 } } } }
    program:
      type: SoftwareComponent
      count: HALF
      requirements: [ host: [ machine, $node_index ] ]
      interfaces: { Standard: { operations: { create: { implementation: create.sh, inputs: { GREETING: { $get_input: greeting } } } } } }
`
)

// BenchmarkExport times the whole process of export. The largest size should take four times as long as the one before.
func BenchmarkExport(b *testing.B) {
	b.Setenv("LIBRETTO_DATA", b.TempDir())
	for _, format := range formats.All {
		for _, nodes := range []int{10, 2000, 8000} {
			b.Run(fmt.Sprint(format.Name, "/", nodes), func(b *testing.B) {
				dir, design := b.TempDir(), programs
				if format.Name == "hot" {
					design = servers
				}
				write(b, dir, "create.sh", "echo $GREETING\n")
				file := write(b, dir, "service.yaml", strings.ReplaceAll(design, "HALF", fmt.Sprint(nodes/2)))
				harness.Measure(b, harness.Binary(b), "export", file, "--to", format.Name, "-o", dir+"/out/")
			})
		}
	}
}

// BenchmarkExportHub has one node with a relationship to each of the others, and an operation on each relationship.
func BenchmarkExportHub(b *testing.B) {
	const design = `tosca_definitions_version: tosca_2_0
imports: [ profile: "org.oasis-open.simple:2.0" ]
service_template:
  node_templates:
    spoke: { type: Root, count: %d }
    hub:
      type: Root
      requirements:
      - dependency:
          node: spoke
          count: %[1]d
          relationship: { type: DependsOn, interfaces: { Configure: { operations: { add_target: add.sh } } } }
`
	b.Setenv("LIBRETTO_DATA", b.TempDir())
	for _, nodes := range []int{1000, 4000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			dir := b.TempDir()
			write(b, dir, "add.sh", "")
			harness.Measure(b, harness.Binary(b), "export", write(b, dir, "service.yaml", fmt.Sprintf(design, nodes)), "--to", "terraform", "-o", dir+"/out/")
		})
	}
}
