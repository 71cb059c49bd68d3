package cli

import (
	"fmt"
	"strings"

	"libretto/core/graph"
)

// explain explains the requirements of some nodes. A graph that was not built has none to explain.
func explain(g *graph.Graph, ids []string) ([]graph.Explanation, error) {
	if g == nil || len(g.Nodes) == 0 {
		return nil, nil
	}
	var all []graph.Explanation
	for _, id := range ids {
		n := g.Node(id)
		if n == nil {
			return nil, unknownNode(g, id)
		}
		all = append(all, n.Explain()...)
	}
	return all, nil
}

func unknownNode(g *graph.Graph, id string) error {
	ids := namesOf(g.Nodes, func(n *graph.Node) string { return n.ID })
	if g.Node(id+"[0]") != nil {
		return fmt.Errorf("--explain: the graph has no node %q; did you mean %q?", id, id+"[0]")
	}
	return fmt.Errorf("--explain: the graph has no node %q%s", id, didYouMean(id, ids))
}

func describeChoices(explanations []graph.Explanation) string {
	out := &strings.Builder{}
	if len(explanations) == 0 {
		fmt.Fprintln(out, "There are no requirements to explain.")
	}
	for _, e := range explanations {
		fmt.Fprintf(out, "%s.%s needs %s\n", e.Node, e.Requirement, count(e.Wanted, "target"))
		for _, c := range e.Candidates {
			mark := "no "
			if c.Chosen {
				mark = "yes"
			}
			fmt.Fprintf(out, "  %s %s: %s\n", mark, c.Node, c.Reason)
		}
	}
	return out.String()
}
