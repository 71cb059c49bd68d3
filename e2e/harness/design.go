package harness

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// In the text of Cells, a word between $ and $ is spelt by the dialect.
const cellTypes = `tosca_definitions_version: $version$
capability_types:
  Room:
    properties:
      zone:
        type: string
      cores:
        type: integer
        $bounded$
  Socket:
    properties:
      port:
        type: integer
        default: 80
relationship_types:
  RunsOn: {}
  Calls: {}
node_types:
  Part:
    properties:
      title:
        type: string
      stage:
        type: string
      labels:
        type: map
        entry_schema: { type: string }
        required: false
  Machine:
    derived_from: Part
    capabilities:
      room: Room
  Program:
    derived_from: Part
    properties:
      workers:
        type: integer
        default: 1
        $bounded$
    capabilities:
      socket: Socket
    requirements:
    - machine: { capability: Room, relationship: RunsOn, node: Machine, $range$: [ 1, 1 ] }
    - peer: { capability: Socket, relationship: Calls, $range$: [ 0, UNBOUNDED ] }
$service$:
  inputs:
    stage:
      type: string
      default: test
  node_templates:
`

const cellMachine = `    machine_%[1]d:
      type: Machine
      properties:
        title: Machine %[1]d
        stage: { $input$: stage }
        labels: { team: team-%[2]d, tier: compute }
      capabilities:
        room:
          properties:
            zone: zone-%[2]d
            cores: %[3]d
`

const cellProgram = `    program_%[1]d:
      type: Program
      properties:
        title: Program %[1]d
        stage: { $input$: stage }
        workers: %[2]d
      capabilities:
        socket:
          properties:
            port: %[3]d
      requirements:
      - machine:
          node_filter:
`

var cellFilters = map[string]string{
	"1.3": `            capabilities:
            - room:
                properties:
                - zone: { equal: zone-%d }
                - cores: { greater_or_equal: %d }
`,
	"2.0": `            $and:
            - $equal: [ $get_property: [ SELF, CAPABILITY, zone ], zone-%d ]
            - $greater_or_equal: [ $get_property: [ SELF, CAPABILITY, cores ], %d ]
`,
}

var cellWords = map[string]*strings.Replacer{
	"1.3": strings.NewReplacer("$version$", "tosca_simple_yaml_1_3", "$bounded$", "constraints: [ in_range: [ 1, 64 ] ]",
		"$range$", "occurrences", "$service$", "topology_template", "$input$", "get_input"),
	"2.0": strings.NewReplacer("$version$", "tosca_2_0", "$bounded$", "validation: { $and: [ $greater_or_equal: [ $value, 1 ], $less_or_equal: [ $value, 64 ] ] }",
		"$range$", "count_range", "$service$", "service_template", "$input$", "$get_input"),
}

// Cells writes a service in TOSCA "1.3" or "2.0", for benchmarks. Each ten nodes are three machines and seven
// programs, which choose a machine by a node filter and call one of the programs before them.
func Cells(dialect string, nodes int, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	text.WriteString(cellTypes)
	for i := range nodes {
		cell, place := i/10, i%10
		if place < 3 {
			fmt.Fprintf(&text, cellMachine, i, cell, 8<<place)
			continue
		}
		fmt.Fprintf(&text, cellProgram, i, 1+random.IntN(64), 1024+random.IntN(60000))
		fmt.Fprintf(&text, cellFilters[dialect], cell, 1+random.IntN(32))
		if place > 3 {
			fmt.Fprintf(&text, "      - peer: program_%d\n", i-1)
		}
		if cell > 0 && place == 3 {
			fmt.Fprintf(&text, "      - peer: program_%d\n", 10*random.IntN(cell)+3+random.IntN(7))
		}
	}
	return cellWords[dialect].Replace(text.String())
}
