// Package diagram draws the topology, for Mermaid and for Graphviz.
package diagram

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/emicklei/dot"

	"libretto/core/check"
	"libretto/core/export"
	"libretto/core/graph"
)

// Mermaid is the topology as a flowchart.
var Mermaid = &export.Format{
	Name: "mermaid", Title: "Mermaid", Summary: "The topology as a flowchart, for Markdown",
	Write: func(j *export.Job) {
		drawn := draw(j.Graph, notation{
			text:   mermaidText,
			title:  func(text string) any { return `"` + mermaidText(text).(string) + `"` },
			dotted: []any{"link", "-.->"}, node: []any{"shape", "round"}, group: []any{"shape", "stadium"}, policy: []any{"shape", "hexagon"},
		})
		j.Add("topology.mmd", []byte(dot.MermaidFlowchart(drawn, dot.MermaidTopDown)))
	},
}

// Dot is the topology for Graphviz.
var Dot = &export.Format{
	Name: "dot", Title: "Graphviz", Summary: "The topology in the DOT language",
	Write: func(j *export.Job) {
		drawn := draw(j.Graph, notation{
			text: dotText, title: dotText,
			dotted: []any{"style", "dotted"}, node: []any{"shape", "box", "style", "rounded"}, group: []any{"shape", "folder"}, policy: []any{"shape", "hexagon"},
		})
		j.Add("topology.dot", []byte(drawn.String()))
	},
}

// A notation is what the two languages spell differently. The lists are attributes: names and values in turn.
type notation struct {
	text, title                 func(string) any
	dotted, node, group, policy []any
}

// draw gives a box for each node and an arrow for each relationship. A substituted node shares a
// frame with those that stand in for it, and groups and policies point at their members.
func draw(g *graph.Graph, spell notation) *dot.Graph {
	whole := dot.NewGraph(dot.Directed)
	frames, boxes := map[*graph.Node]*dot.Graph{nil: whole}, map[*graph.Node]dot.Node{}
	count := 0
	key := func() string { count++; return fmt.Sprintf("k%07d", count) } // the library writes in the order of keys
	box := func(in *dot.Graph, e *graph.Entity, note string, style []any) dot.Node {
		drawn := in.Node(key()).Attr("label", spell.text(e.ID+"\n"+e.Type.Name+note))
		drawn.Attrs(style...)
		return drawn
	}
	for _, n := range g.Nodes {
		frame, note := frames[n.Parent], ""
		if n.Directive == check.Substitute {
			frame = frame.Subgraph(key(), dot.ClusterOption{})
			frame.Attr("label", spell.title(n.ID))
			frames[n] = frame
		}
		if n.Directive != check.Create && n.Directive != "" {
			note = " (" + n.Directive + ")"
		}
		boxes[n] = box(frame, &n.Entity, note, spell.node)
	}
	for _, n := range g.Nodes {
		for _, r := range n.Relationships {
			whole.Edge(boxes[n], boxes[r.Target]).Attr("label", spell.text(r.Requirement))
		}
	}
	collectives := func(all []*graph.Collective, style []any) {
		for _, c := range all {
			drawn := box(whole, &c.Entity, "", style)
			for _, member := range c.Members {
				whole.Edge(drawn, boxes[member]).Attrs(spell.dotted...)
			}
		}
	}
	collectives(g.Groups, spell.group)
	collectives(g.Policies, spell.policy)
	return whole
}

// mermaidText writes as entity codes all that Mermaid could read as syntax, Markdown, HTML or an icon.
func mermaidText(text string) any {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("\n _-./,()[]", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}

// dotText quotes a label. The library's own quoting is Go's, which Graphviz does not read.
func dotText(text string) any {
	return dot.Literal(`"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "&", "&amp;").Replace(text) + `"`)
}
