package language

import (
	"fmt"
	"strings"
	"testing"

	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/upgrade"
	"libretto/e2e/harness"
)

// shapes are services that would each show a different step to be quadratic. Each has about 2n nodes.
var shapes = []struct{ name, host, app string }{
	{"named", "", "requirements: [ host: h# ]"},
	{"anywhere", "", "requirements: [ host: {} ]"},
	{"equal", "properties: { zone: z# }", "requirements: [ host: { node_filter: { $equal: [ $get_property: [ SELF, TARGET, zone ], z# ] } } ]"},
	{"at-least", "properties: { rank: # }", "requirements: [ host: { node_filter: { $greater_or_equal: [ $get_property: [ SELF, TARGET, rank ], # ] } } ]"},
	{"tagged", "properties: { tags: [ # ] }", "requirements: [ host: { node_filter: { $has_entry: [ $get_property: [ SELF, TARGET, tags ], # ] } } ]"},
	{"near", "properties: { zone: z# }", "properties: { near: z# }, requirements: [ host: { node_filter: { $equal: [ $get_property: [ SELF, TARGET, zone ], $get_property: [ SELF, SOURCE, near ] ] } } ]"},
	{"allocation", "", "requirements: [ host: { allocation: { cpus: 3 } } ]"},
	{"amounts", "capabilities: { room: { properties: { cpus: 20000 } } }", "requirements: [ host: { allocation: { cpus: { $sum: [ 10001, # ] } } } ]"},
	{"unindexed", "properties: { zone: z# }", "requirements: [ host: { allocation: { cpus: 0 }, node_filter: { $has_prefix: [ $get_property: [ SELF, TARGET, zone ], z399 ] } } ]"},
	{"chain", "", "properties: { near: { $get_property: [ a+, near ] } }, requirements: [ host: h# ]"},
}

func service(host, app string, n int) string {
	var text strings.Builder
	text.WriteString(hostsAndApps)
	for i := range n {
		numbered := strings.NewReplacer("#", fmt.Sprint(i), "+", fmt.Sprint(i+1))
		fmt.Fprintf(&text, "    h%d: { type: Host, %s }\n    a%[1]d: { type: App, %[3]s }\n", i, numbered.Replace(host), numbered.Replace(app))
	}
	fmt.Fprintf(&text, "    a%d: { type: App, properties: { near: end }, requirements: [ host: h0 ] }\n", n)
	return text.String()
}

// each repeats a text, with its number for each #.
func each(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(i)))
	}
	return all.String()
}

// benchmark goes from bytes to the resolved graph at two sizes. The time for each unit should hardly differ.
func benchmark(b *testing.B, name string, project func(n int) load.Memory) {
	for _, n := range []int{400, 4000} {
		b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
			files := project(n)
			for b.Loop() {
				if _, diags := graph.Resolve(designOf(files, "service.yaml"), graph.Options{}); len(diags) > 0 {
					b.Fatalf("%.600s", show(diags))
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/unit")
		})
	}
}

func BenchmarkResolve(b *testing.B) {
	only := func(text string) load.Memory { return load.Memory{"service.yaml": []byte(text)} }
	for _, shape := range shapes {
		benchmark(b, shape.name, func(n int) load.Memory { return only(service(shape.host, shape.app, n)) })
	}
	benchmark(b, "count", func(n int) load.Memory {
		return only(hostsAndApps + fmt.Sprintf("    h: { type: Host, count: %d }\n    a: { type: App, count: %[1]d, requirements: [ host: { allocation: { cpus: 3 } } ] }\n", n))
	})
	benchmark(b, "fan-out", func(n int) load.Memory {
		return only(hostsAndApps + fmt.Sprintf("    h: { type: Host, count: %d }\n    a: { type: App, requirements: [ host: { count: %[1]d } ] }\n", n))
	})
	benchmark(b, "hub", func(n int) load.Memory {
		return only(hostsAndApps + each(n, "    h#: { type: Host }\n") + "    a:\n      type: App\n      requirements:\n" + each(n, "      - host: h#\n"))
	})
	for _, shape := range readers {
		benchmark(b, shape.name, func(n int) load.Memory { return only(shape.service(n)) })
	}
	benchmark(b, "types", func(n int) load.Memory {
		types := each(n, "  H#: { derived_from: Host }\n  A#: { derived_from: App, requirements: [ host: { node: H# } ] }\n")
		return only(strings.Replace(hostsAndApps, "service_template:", types+"service_template:", 1) + each(n, "    h#: { type: H# }\n    a#: { type: A#, requirements: [ host: {} ] }\n"))
	})
	benchmark(b, "sources", func(n int) load.Memory {
		types := each(n, "  A#: { derived_from: App }\n")
		return only(strings.Replace(hostsAndApps, "service_template:", types+"service_template:", 1) + each(n, "    h#: { type: Host }\n    a#: { type: A#, requirements: [ host: {} ] }\n"))
	})
	benchmark(b, "one-to-one", func(n int) load.Memory { return only(oneToOne(n, 1)) })
	benchmark(b, "aliases", func(n int) load.Memory {
		return only(hostsAndApps + "    h: { type: Host, properties: &usual { zone: b, tags: [ 1, 2 ] } }\n" +
			each(n, "    h#:\n      type: Host\n      properties:\n        <<: *usual\n        rank: #\n    a#:\n      type: App\n      requirements:\n      - host: h#\n"))
	})
	benchmark(b, "inheritance", func(n int) load.Memory { // in lines of a hundred types
		var types, nodes strings.Builder
		for i := range n {
			parent := fmt.Sprint("T", i-1)
			if i%100 == 0 {
				parent = "Host"
			}
			fmt.Fprintf(&types, "  T%d: { derived_from: %s, properties: { p%[1]d: { type: integer, default: 1 } } }\n", i, parent)
			fmt.Fprintf(&nodes, "    n%d: { type: T%[1]d }\n", i)
		}
		return only(strings.Replace(hostsAndApps, "service_template:", types.String()+"service_template:", 1) + nodes.String())
	})
	benchmark(b, "files", func(n int) load.Memory {
		files, imports := load.Memory{"0.yaml": []byte(header + "node_types: { T0: {} }")}, ""
		for i := 1; i < n; i++ {
			files[fmt.Sprint(i, ".yaml")] = fmt.Appendf(nil, "%simports: [ %d.yaml ]\nnode_types: { T%d: { derived_from: T%[2]d } }", header, i/2, i)
			imports += fmt.Sprintf("- %d.yaml\n", i)
		}
		files["service.yaml"] = []byte(header + "service_template: { node_templates: { a: { type: T0 } } }\nimports:\n" + imports)
		return files
	})
}

func BenchmarkUpgrade(b *testing.B) {
	for _, nodes := range []int{400, 4000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			files := load.Memory{"service.yaml": []byte(harness.Cells("1.3", nodes, 1))}
			for b.Loop() {
				if result := upgrade.Upgrade(files, load.Options{Entry: "service.yaml"}); !result.Compared {
					b.Fatalf("%.600s", show(result.Diagnostics))
				}
			}
		})
	}
}
